// Driving duels for one turn, and what it cost.

import { readFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { Duel, MAX_ROUNDS } from "./duel.js";
import { sum } from "./report.js";

/** @import { Timings } from "./duel.js" */
/** @import { Process } from "./processes.js" */
/** @import { Server } from "./servers.js" */
/** @typedef {Awaited<ReturnType<Load["turn"]>>} Turn */

export const FLAT_OUT = Infinity;
const AT_A_TIME = 50;
const LAG_TIMER_MS = 10;
const PATIENCE_MS = 120_000;

/** @template T @param {number} count @param {(index: number) => Promise<T>} make */
export async function makeMany(count, make) {
  /** @type {T[]} */
  const made = [];
  while (made.length < count) {
    const length = Math.min(AT_A_TIME, count - made.length);
    const batch = Array.from({ length }, (_, index) => make(made.length + index));
    made.push(...(await soon(Promise.all(batch), "seating players")));
  }
  return made;
}

/** Fails instead of hanging. @template T @param {Promise<T>} work @param {string} what */
export function soon(work, what) {
  const timer = setTimeout(() => {
    throw new Error(`${what} took over ${PATIENCE_MS / 1000} s`);
  }, PATIENCE_MS);
  return work.finally(() => clearTimeout(timer));
}

/** Time in which a virtual machine's host ran something else. It adds to every latency. */
const stolenMs = () => 10 * Number(readFileSync("/proc/stat", "utf8").split(/ +/, 9)[8]);

/** Start a stopwatch. Reading it, once, gives the time and CPU used since, the time stolen, and the
 * p99 of how late the driver's own timers ran. @param {Process[]} processes */
export function meter(processes) {
  const before = processes.map((each) => each.cpuMs());
  const [driverBefore, began] = [process.cpuUsage(), performance.now()];
  const stolenBefore = stolenMs();
  const lag = monitorEventLoopDelay({ resolution: LAG_TIMER_MS });
  lag.enable();
  return () => {
    const ms = performance.now() - began;
    const { user, system } = process.cpuUsage(driverBefore);
    lag.disable();
    const driverLagMs = Math.max(0, lag.percentile(99) / 1e6 - LAG_TIMER_MS);
    const eachMs = processes.map((each, index) => each.cpuMs() - before[index]);
    const serverMs = sum(eachMs, Number);
    const driverMs = (user + system) / 1000;
    return { ms, eachMs, serverMs, driverMs, driverLagMs, stolenMs: stolenMs() - stolenBefore };
  };
}

export class Load {
  /** Rounds in all turns so far. */
  played = 0;
  #next = 0;

  /** The first fights differ in length, so that later ones don't all end together.
   * @param {Server} server @param {number} fights */
  static async start(server, fights, rounds = MAX_ROUNDS) {
    const first = (/** @type {number} */ index) => Math.ceil((rounds * (index + 1)) / fights);
    return new Load(server, await makeMany(fights, (i) => Duel.start(server, rounds, first(i))));
  }

  /** @param {Server} server @param {Duel[]} duels */
  constructor(server, duels) {
    this.server = server;
    this.duels = duels;
  }

  /** Every round begun is finished and counted. So is the CPU of `rest` seconds more.
   * @param {number} rate @param {number} seconds */
  async turn(rate, seconds, rest = 0) {
    /** @type {Timings} */
    const timings = { reveal: [], whole: [], result: [] };
    for (const duel of this.duels) duel.timings = timings;
    const read = meter([this.server]);
    await (rate === FLAT_OUT ? this.#flatOut(seconds) : this.#paced(rate, seconds));
    await soon(Promise.all(this.duels.map((duel) => duel.idle())), "a round");
    this.played += timings.reveal.length;
    const [usage, cpuAtEnd] = [read(), this.server.cpuMs()];
    await sleep(rest * 1000);
    usage.serverMs += this.server.cpuMs() - cpuAtEnd;
    return { ...usage, ...timings, rounds: timings.reveal.length };
  }

  async stop() {
    for (const duel of this.duels) duel.close();
    await this.server.stop("SIGTERM");
  }

  /** @param {number} seconds */
  async #flatOut(seconds) {
    for (const duel of this.duels) {
      duel.onIdle = () => duel.play(performance.now());
      duel.onIdle();
    }
    await sleep(seconds * 1000);
  }

  /** Open loop: rounds fall due evenly, to each duel in turn, however the server is doing.
   * @param {number} rate @param {number} seconds */
  async #paced(rate, seconds) {
    const began = performance.now();
    for (let round = 0; round < rate * seconds; round++) {
      const due = began + (round * 1000) / rate;
      while (performance.now() < due) await sleep(due - performance.now());
      this.duels[this.#next++ % this.duels.length].play(due);
    }
  }
}

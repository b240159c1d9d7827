// `make bench`: Throwdown, storing every round, beside Colyseus in memory or an earlier commit.

import { setTimeout as sleep } from "node:timers/promises";
import { against, run } from "./command.js";
import { Duel, MAX_ROUNDS } from "./duel.js";
import { FLAT_OUT, Load, makeMany } from "./load.js";
import { figure, mean, percentile, row, sideBySide, sum, table, tail } from "./report.js";
import { check } from "./rules.js";
import { rivalCalled, roomFor, Throwdown } from "./servers.js";

/** @import { Turn } from "./load.js" */
/** @import { Server } from "./servers.js" */
/** @typedef {Record<keyof typeof FLAGS, number>} Options */

const USAGE = `Usage: make bench ARGS="[PART...] [FLAG...]"

  flat      CPU a round, flat out
  paced     CPU a round and latency, at a steady rate
  lone      one fight's latency on a quiet server
  memory    memory per idle player
  steady    Throwdown alone, for a profiler; it runs only when named
`;
/** @satisfies {Record<string, [number, string]>} */
const FLAGS = {
  fights: [200, "fights at once"],
  warm: [MAX_ROUNDS, "rounds that each fight plays first"],
  turns: [6, "turns for each server"],
  seconds: [8, "length of a turn"],
  rate: [0, "rounds a second (paced: 1000; steady: flat out)"],
  players: [5000, "idle players"],
  settle: [30, "seconds that they idle before memory is read"],
  repeats: [3, "memory readings, each on new processes"],
};

// Long enough that no round runs out while the other server has its turn.
const CLOCK = 600;
// Flat out, as in every warm-up, a connection may pass the default of 50 messages a second.
// The limiter still runs.
const FAST_HANDS = ["--rate-limit", "5000"];
// Seconds after a turn, in which a server does the work that it put off, such as filing rounds.
const REST = 2;
const LONE_RATE = 20;
const EARLY_PLAYERS = 200;

/** The last table, which gathers a row or two from each part. @type {string[][]} */
const summary = [];

/** @param {string[]} flags */
function startBoth(flags) {
  const rival = rivalCalled(against || "colyseus");
  return Promise.all([new Throwdown().start(CLOCK, flags), rival.start(CLOCK, flags)]);
}

/** @param {Turn[]} turns */
const cpuARound = (turns) => (1000 * sum(turns, (t) => t.serverMs)) / sum(turns, (t) => t.rounds);
/** @param {Turn[]} turns */
const p99 = (turns) =>
  percentile(
    turns.flatMap((turn) => turn.reveal),
    0.99,
  );

/** Warms both servers, drives them in alternating turns, and prints the details.
 * @param {string} title @param {number} rate @param {Options} options */
async function alternate(title, rate, { fights, warm, turns, seconds }) {
  const servers = await startBoth(FAST_HANDS);
  const loads = await Promise.all(servers.map((server) => Load.start(server, fights)));
  for (const load of loads) {
    while (load.played < warm * fights) await load.turn(FLAT_OUT, 0.5);
    await load.turn(rate, 1, REST);
  }
  /** @type {Turn[][]} */
  const results = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    for (const side of turn % 2 ? [1, 0] : [0, 1]) {
      results[side].push(await loads[side].turn(rate, seconds, REST));
    }
  }
  const { rounds_total } = await servers[0].metrics();
  check(rounds_total === loads[0].played, "count of rounds", [rounds_total, loads[0].played]);
  await Promise.all(loads.map((load) => load.stop()));

  const usage = ["rounds a second", "server, % of a core", "driver, % of a core", "stolen"];
  const delays = ["driver's lag, p99", "second throw to reveal", "round due to reveal"];
  table(`${title}. Times are median / p99 / worst, in ms.`, "server", ...usage, ...delays);
  for (const [side, all] of results.entries()) {
    const ms = sum(all, (turn) => turn.ms);
    row(
      servers[side].name,
      (1000 * sum(all, (turn) => turn.rounds)) / ms,
      (100 * sum(all, (turn) => turn.serverMs)) / ms,
      (100 * sum(all, (turn) => turn.driverMs)) / ms,
      (100 * sum(all, (turn) => turn.stolenMs)) / ms,
      mean(all, (turn) => turn.driverLagMs),
      tail(all.flatMap((turn) => turn.reveal)),
      tail(all.flatMap((turn) => turn.whole)),
    );
  }
  return { results, stored: servers[0].dbBytes(), rounds: loads[0].played };
}

/** @param {Options} options */
async function flat(options) {
  const title = `${options.fights} fights, flat out`;
  const { results, stored, rounds } = await alternate(title, FLAT_OUT, options);
  console.log(`\n${figure(stored / rounds)} bytes stored a round, over ${figure(rounds)} rounds`);
  summary.push(["CPU a round, flat out, µs", ...sideBySide(results, cpuARound)]);
}

/** @param {Options} options */
async function paced(options) {
  const rate = options.rate || 1000;
  const pace = `at ${figure(rate)} rounds a second`;
  const { results } = await alternate(`${options.fights} fights ${pace}`, rate, options);
  summary.push([`CPU a round ${pace}, µs`, ...sideBySide(results, cpuARound)]);
  summary.push([`second throw to reveal, p99 ${pace}, ms`, ...sideBySide(results, p99)]);
}

/** @param {Options} options */
async function lone(options) {
  const title = `A lone fight at ${LONE_RATE} rounds a second`;
  await alternate(title, LONE_RATE, { ...options, fights: 1 });
}

/** Growth in RSS for each player, in KB. A few come first, so that loading code isn't counted.
 * @param {Server} server @param {boolean} seated @param {Options} options */
async function idleMemory(server, seated, { players, settle }) {
  /** @param {number} count @returns {Promise<{ close(): void }[]>} */
  const admit = (count) =>
    seated
      ? makeMany(count / 2, () => Duel.start(server))
      : makeMany(count, async () => (await server.joinLobby()).socket);
  const early = await admit(EARLY_PLAYERS);
  await sleep(settle * 1000);
  const before = server.rssBytes();
  const rest = await admit(players);
  await sleep(settle * 1000);
  const after = server.rssBytes();
  row(server.name, seated ? "in fights" : "in the lobby", before / 1e6, after / 1e6);
  for (const each of [...early, ...rest]) each.close();
  await server.stop();
  return (after - before) / players / 1000;
}

/** @param {Options} options */
async function memory(options) {
  const title = `RSS in MB, before and after ${figure(options.players)} players join`;
  table(title, "server", "players", "before", "after");
  for (const seated of [false, true]) {
    /** @type {number[][]} */
    const results = [[], []];
    for (let repeat = 0; repeat < options.repeats; repeat++) {
      const servers = await startBoth(roomFor(EARLY_PLAYERS + options.players));
      const readings = servers.map((server) => idleMemory(server, seated, options));
      for (const [side, kb] of (await Promise.all(readings)).entries()) results[side].push(kb);
    }
    const who = seated ? "player waiting in a fight" : "idle player";
    const name = `memory per ${who} at ${figure(options.players)}, KB`;
    summary.push([name, ...sideBySide(results, (all) => mean(all, Number))]);
  }
}

/** @param {Options} options */
async function steady({ fights, rate, turns, seconds }) {
  const load = await Load.start(await new Throwdown().start(CLOCK, FAST_HANDS), fights);
  const columns = ["rounds a second", "CPU a round, µs", "second throw to reveal, ms"];
  table(`Throwdown has pid ${load.server.pid} for ${turns * seconds} s`, ...columns);
  for (let count = 0; count < turns; count++) {
    const turn = await load.turn(rate || FLAT_OUT, seconds);
    row((1000 * turn.rounds) / turn.ms, cpuARound([turn]), tail(turn.reveal));
  }
  await load.stop();
}

await run(USAGE, FLAGS, { flat, paced, lone, memory, steady }, ["flat", "paced", "lone", "memory"]);
if (summary.length) {
  const columns = ["measure", "Throwdown", against || "Colyseus", "ratio"];
  table("Over all turns, with the lowest and highest turn in brackets.", ...columns);
  for (const cells of summary) row(...cells);
}

// Many players at a human pace: arriving, playing, and coming back after a restart.

import { setTimeout as sleep } from "node:timers/promises";
import { LEAGUE_SIZE, League } from "./league.js";
import { meter } from "./load.js";
import { Person, roleOf, Seen } from "./person.js";
import { mean } from "./report.js";
import { Throwdown } from "./servers.js";

/** @import { Process } from "./processes.js" */
/** @import { Server } from "./servers.js" */
/** @typedef {Awaited<ReturnType<Crowd["observe"]>>} Observed */
/** @typedef {Awaited<ReturnType<Crowd["comeBack"]>>} Comeback */

// A fight and its rest last about this long, and so does the wait for a ping. Arriving evenly over
// that time, the crowd is steady soon after the last has come.
const ARRIVAL_MS = 20_000;
const SETTLING_MS = 3000;
const COMEBACK_MS = 120_000;
// Roles repeat in tens, so this many in a row have one party among them.
const BAND = 10 * LEAGUE_SIZE;

export class Crowd {
  /** Refusals, lost connections, missed rounds and players left waiting. @type {string[]} */
  failures = [];
  /** @type {Person[]} */ #people = [];
  #seen = new Seen();

  /** The players are those of fill.py, spread evenly over the servers. A tenth play in parties,
   * or fight like the rest where there are none. @param {Server[]} servers @param {number} size */
  static async gather(servers, size) {
    const [crowd, [first]] = [new Crowd(), servers];
    const bots = first instanceof Throwdown ? await first.bots() : ["dice"];
    const hasParties = first instanceof Throwdown && first.hasParties;
    const leagues = Array.from({ length: hasParties ? size / BAND : 0 }, () => new League());
    for (let index = 0; index < size; index++) {
      const role = (index % 10 === 2 && leagues[Math.floor(index / BAND)]) || roleOf(index, bots);
      const server = servers[((index % 10) + Math.floor(index / 10)) % servers.length];
      const person = new Person(server, role, crowd.#seen, `token-${index}`);
      crowd.#people.push(person);
      setTimeout(() => person.arrive(), (ARRIVAL_MS * index) / size);
    }
    await sleep(ARRIVAL_MS + SETTLING_MS);
    crowd.#noteFailures("arriving");
    return crowd;
  }

  /** @param {Process[]} processes whose CPU counts @param {number} seconds */
  async observe(processes, seconds) {
    const watchers = this.#people.filter((person) => person.role === "lobby");
    const fighters = this.#people.filter((person) => person.role !== "lobby");
    const bytes = () => [watchers, fighters].map((all) => mean(all, (person) => person.bytesRead));
    const [before, read] = [bytes(), meter(processes)];
    this.#seen.reset();
    await sleep(seconds * 1000);
    const { rounds, reveals, seatings } = this.#seen;
    const used = read();
    const [watcherBytes, fighterBytes] = bytes().map((after, group) => after - before[group]);
    this.#seen.reset();
    this.#noteFailures("playing");
    return { ...used, rounds, reveals, seatings, watcherBytes, fighterBytes };
  }

  /** Kills the server, and all come back at once when it answers again. Times are in ms from then.
   * @param {Server} server @param {string[]} flags */
  async comeBack(server, flags) {
    const people = this.#people;
    const fightersBefore = people.filter((person) => person.view).length;
    const stopped = server.stop();
    this.leave();
    await stopped;
    await server.start(undefined, flags);

    const [began, read] = [performance.now(), meter([server])];
    for (const person of people) person.arrive();
    const isBack = (/** @type {Person} */ p) => p.welcomedAt && (p.playingAt || !p.resumed);
    while (!people.every(isBack) && performance.now() - began < COMEBACK_MS) await sleep(100);

    const resumed = people.filter((person) => person.resumed);
    /** @param {number[]} times */
    const last = (times) => times.reduce((a, at) => Math.max(a, (at || Infinity) - began), 0);
    for (const person of resumed) if (!person.playingAt) this.#seen.fail("still without a round");
    this.#noteFailures("coming back");
    return {
      ...read(),
      startMs: server.startMs,
      welcomedMs: last(people.map((person) => person.welcomedAt)),
      goingMs: last(resumed.map((person) => person.playingAt)),
      fightersBefore,
      fightersAfter: resumed.length,
    };
  }

  leave() {
    for (const person of this.#people) person.leave();
  }

  /** @param {string} doing */
  #noteFailures(doing) {
    for (const person of this.#people) if (!person.welcomedAt) this.#seen.fail("not welcomed");
    const failures = this.#seen.takeFailures();
    if (failures) this.failures.push(`${failures} while ${doing}`);
  }
}

// The same crowd on Throwdown and on a rival, in alternating turns.

import { against } from "./command.js";
import { Crowd } from "./crowd.js";
import { figure, mean, percentile, row, sideBySide, sum, table } from "./report.js";
import { rivalCalled, roomFor, Throwdown } from "./servers.js";

/** @import { Comeback, Observed } from "./crowd.js" */
/** @import { Server } from "./servers.js" */
/** @typedef {Awaited<ReturnType<typeof takeTurn>>} Turn */

/** @template {{ ms: number }} T @param {(turn: T) => number} amount
 * @returns {(turns: T[]) => number} */
export const aSecond = (amount) => (turns) => (1000 * sum(turns, amount)) / sum(turns, (t) => t.ms);

/** @param {"reveals" | "seatings"} times @param {number} share
 * @returns {(turns: Observed[]) => number} */
const pooled = (times, share) => (turns) =>
  percentile(
    turns.flatMap((turn) => turn[times]),
    share,
  );

/** @type {Record<string, (turns: Observed[]) => number>} */
export const AS_PLAYED = {
  "second throw to reveal, median, ms": pooled("reveals", 0.5),
  "second throw to reveal, p99, ms": pooled("reveals", 0.99),
  "seating a bot, median, ms": pooled("seatings", 0.5),
  "seating a bot, p99, ms": pooled("seatings", 0.99),
  "rounds a second": aSecond((turn) => turn.rounds),
  "driver, % of a core": aSecond((turn) => turn.driverMs / 10),
  "stolen by the host, % of a core": aSecond((turn) => turn.stolenMs / 10),
  "driver's lag, p99, ms": (turns) => mean(turns, (turn) => turn.driverLagMs),
};

/** @type {Record<string, (turns: Turn[]) => number>} */
const STEADY = {
  "CPU a player, µs a second": aSecond((turn) => (1000 * turn.serverMs) / turn.players),
  "CPU, % of a core": aSecond((turn) => turn.serverMs / 10),
  ...AS_PLAYED,
  "bytes a second to a fighter": aSecond((turn) => turn.fighterBytes),
  "bytes a second to a lobby watcher": aSecond((turn) => turn.watcherBytes),
  "RSS when empty, MB": (turns) => mean(turns, (turn) => turn.emptyRss / 1e6),
  "RSS, MB": (turns) => mean(turns, (turn) => turn.rss / 1e6),
};

/** @type {Record<string, (comeback: Comeback) => number>} */
const AFTER_A_KILL = {
  "all fights going again, from the launch, s": (each) => (each.startMs + each.goingMs) / 1000,
  "all fights going again, from the first answer, s": (each) => each.goingMs / 1000,
  "all welcomed, from the first answer, s": (each) => each.welcomedMs / 1000,
  "players in a fight before the kill": (each) => each.fightersBefore,
  "players given a fight back": (each) => each.fightersAfter,
  "CPU meanwhile, s": (each) => each.serverMs / 1000,
  "driver's CPU meanwhile, s": (each) => each.driverMs / 1000,
};

/** On a new process and a new database.
 * @param {Server} server @param {number} players @param {number} seconds @param {boolean} kill */
async function takeTurn(server, players, seconds, kill) {
  if (server instanceof Throwdown) server.fill(players, 0);
  await server.start(undefined, roomFor(players));
  const emptyRss = server.rssBytes();
  const crowd = await Crowd.gather([server], players);
  console.log(`Measuring ${server.name}, pid ${server.pid}`);
  const observed = await crowd.observe([server], seconds);
  const rss = server.rssBytes();
  const comebacks = kill ? [await crowd.comeBack(server, roomFor(players))] : [];
  crowd.leave();
  await server.stop();
  return { ...observed, players, emptyRss, rss, comebacks, failures: crowd.failures };
}

/** @param {{ failures: string[] }[]} turns */
export const failuresIn = (turns) => turns.flatMap((turn) => turn.failures).join("; ") || "none";

/** @param {number} players @param {number} seconds @param {number} turns @param {boolean} kill */
export async function crowds(players, seconds, turns, kill) {
  if (kill && against === "colyseus") throw new Error("Colyseus keeps no fight over a restart.");
  const servers = [new Throwdown(), ...(against ? [rivalCalled(against)] : [])];
  const sides = servers.map((server) => ({ server, turns: /** @type {Turn[]} */ ([]) }));
  for (let turn = 0; turn < turns; turn++) {
    for (const side of turn % 2 ? sides.toReversed() : sides) {
      side.turns.push(await takeTurn(side.server, players, seconds, kill));
    }
  }

  const results = sides.map((side) => side.turns);
  const title = `${figure(players)} players, ${turns} × ${seconds} s`;
  const columns = [...servers.map((server) => server.name), ...(against ? ["ratio"] : [])];
  table(`${title}. Brackets have the lowest and highest turn.`, "measure", ...columns);
  for (const [name, measure] of Object.entries(STEADY)) row(name, ...sideBySide(results, measure));
  const comebacks = results.map((all) => all.flatMap((turn) => turn.comebacks));
  for (const [name, value] of kill ? Object.entries(AFTER_A_KILL) : []) {
    row(name, ...sideBySide(comebacks, (all) => mean(all, value)));
  }
  row("failures", ...results.map(failuresIn));
}

// How the work divides among nodes, and what a hop between two of them adds to a reveal.

import { Nats, Postgres, requireBacking } from "./backing.js";
import { Crowd } from "./crowd.js";
import { AS_PLAYED, aSecond, failuresIn } from "./crowds.js";
import { Duel } from "./duel.js";
import { Load } from "./load.js";
import { figure, mean, percentile, row, sideBySide, table } from "./report.js";
import { roomFor, Throwdown } from "./servers.js";

/** @typedef {Awaited<ReturnType<typeof takeTurn>>} Turn */

const SIZES = [1, 2, 4];
const LONE_RATE = 20;

/** The first node leads. @param {number} size @param {number} players in its database */
async function startCluster(size, players) {
  requireBacking();
  const [postgres, nats] = [await new Postgres().start(), await new Nats().start()];
  const nodes = Array.from({ length: size }, () => new Throwdown());
  if (players) {
    nodes[0].fill(players, 0);
    nodes[0].copyTo(postgres.url);
    postgres.settle();
  }
  for (const node of nodes) {
    node.db = postgres.url;
    await node.start(undefined, ["--broker", nats.url, ...roomFor(players)]);
  }
  const processes = [postgres, nats, ...nodes];
  const stop = () => Promise.all(processes.toReversed().map((each) => each.stop()));
  return { nodes, processes, stop };
}

/** @param {number} size @param {number} players @param {number} seconds */
async function takeTurn(size, players, seconds) {
  const { nodes, processes, stop } = await startCluster(size, players);
  const crowd = await Crowd.gather(nodes, players);
  console.log(`Measuring pids ${nodes.map((node) => node.pid).join(", ")}`);
  const observed = await crowd.observe(processes, seconds);
  crowd.leave();
  await stop();
  const [postgresMs, natsMs, ...nodesMs] = observed.eachMs;
  return { ...observed, postgresMs, natsMs, nodesMs, failures: crowd.failures };
}

/** CPU in a turn, in ms. @type {Record<string, (turn: Turn) => number>} */
const USED = {
  "the leader": (turn) => turn.nodesMs[0],
  "node 2": (turn) => turn.nodesMs[1],
  "node 3": (turn) => turn.nodesMs[2],
  "node 4": (turn) => turn.nodesMs[3],
  "the leader's excess over the others' mean": ({ nodesMs: [leader, ...others] }) =>
    leader - mean(others, Number),
  PostgreSQL: (turn) => turn.postgresMs,
  NATS: (turn) => turn.natsMs,
  "in all": (turn) => turn.serverMs,
};

/** @param {number} players @param {number} seconds @param {number} turns */
export async function cluster(players, seconds, turns) {
  const sides = SIZES.map((size) => ({ size, turns: /** @type {Turn[]} */ ([]) }));
  for (let turn = 0; turn < turns; turn++) {
    for (const side of turn % 2 ? sides.toReversed() : sides) {
      side.turns.push(await takeTurn(side.size, players, seconds));
    }
  }

  const results = sides.map((side) => side.turns);
  const title = `${figure(players)} players, ${turns} × ${seconds} s`;
  table(`${title}. Brackets have the lowest and highest turn.`, "nodes", ...SIZES.map(String));
  const busiest = aSecond((/** @type {Turn} */ turn) => Math.max(...turn.nodesMs));
  const overLone = results.map((all) => sideBySide([all, results[0]], busiest)[2]);
  row("CPU of the busiest node over the lone node's", ...overLone);
  const units = { "% of a core": 0.1, "µs a second for each player": 1000 / players };
  for (const [unit, scale] of Object.entries(units)) {
    for (const [name, ms] of Object.entries(USED)) {
      const measure = aSecond((/** @type {Turn} */ turn) => scale * ms(turn));
      row(`${name}, ${unit}`, ...sideBySide(results, measure));
    }
  }
  for (const [name, measure] of Object.entries(AS_PLAYED)) {
    row(name, ...sideBySide(results, measure));
  }
  row("failures", ...results.map(failuresIn));
}

/** A fight runs where seat 0 is, and seat 1 throws second. Neither is on the leader.
 * @param {number} seconds @param {number} turns */
export async function hop(seconds, turns) {
  const { nodes, stop } = await startCluster(3, 0);
  const [, near, far] = nodes;
  /** @type {{ load: Load, turns: number[][] }[]} */
  const sides = [];
  for (const other of [far, near]) {
    const joinPair = () => Promise.all([near.joinLobby(), other.joinLobby()]);
    const load = new Load(near, [await Duel.start({ joinPair })]);
    await load.turn(LONE_RATE, 1);
    sides.push({ load, turns: [] });
  }
  for (let turn = 0; turn < turns; turn++) {
    for (const side of turn % 2 ? sides.toReversed() : sides) {
      side.turns.push((await side.load.turn(LONE_RATE, seconds)).reveal);
    }
  }
  for (const { load } of sides) load.duels[0].close();
  await stop();

  const pairs = sides[0].turns.map((_, turn) => sides.map((side) => side.turns[turn]));
  const title = `A lone fight at ${LONE_RATE} rounds a second: second throw to reveal, in ms`;
  table(title, "measure", "on two nodes", "on one", "the hop adds");
  for (const [name, share] of Object.entries({ median: 0.5, p99: 0.99 })) {
    /** @param {number} side @returns {(turns: number[][][]) => number} */
    const of = (side) => (turns) =>
      percentile(
        turns.flatMap((pair) => pair[side]),
        share,
      );
    const added = (/** @type {number[][][]} */ turns) => of(0)(turns) - of(1)(turns);
    row(name, ...[of(0), of(1), added].flatMap((measure) => sideBySide([pairs], measure)));
  }
}

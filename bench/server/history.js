// Reads from a database with many stored fights, and what they do to a live fight.

import { ThrowdownClient } from "./clients.js";
import { Load, soon } from "./load.js";
import { figure, percentile, row, table, tail } from "./report.js";
import { check } from "./rules.js";
import { Throwdown } from "./servers.js";

/** @typedef {() => Promise<number>} Read Does it once, checks the answer, and gives the ms. */

const FIGHTS_A_PLAYER = 50;
const LIVE_RATE = 50;
// Short, so that results are stored often too.
const LIVE_ROUNDS = 5;

/** @param {Throwdown} server @param {string} path @param {(answer: any) => unknown} isFull
 * @param {string} [token] @returns {Read} */
const page = (server, path, isFull, token) => async () => {
  const began = performance.now();
  check(isFull(await server.get(path, token)), "answer", path);
  return performance.now() - began;
};

/** From the challenge to the first round, after which the player resigns.
 * @param {ThrowdownClient} client @param {string} bot @returns {Read} */
const seating = (client, bot) => () =>
  new Promise((resolve) => {
    const began = performance.now();
    let took = 0;
    client.onMessage = (type, message) => {
      check(type !== "error", "answer", message);
      if (type === "fight_ended") resolve(took);
      if (type !== "round_started") return;
      took = performance.now() - began;
      client.send("resign", { fight: message.fight });
    };
    client.send("challenge", { bot });
  });

/** Seating comes last, since its empty fights push real ones out of a player's recent past.
 * @param {Throwdown} server @param {ThrowdownClient} client @param {string} token
 * @param {number} deep a fight's number @returns {Promise<Record<string, Read>>} */
async function readsOf(server, client, token, deep) {
  const player = `/api/players/${client.id}`;
  return {
    profile: page(server, player, ({ record }) => record.wins),
    "history, first page": page(server, `${player}/fights`, ({ next }) => next),
    "history, deep page": page(server, `${player}/fights?before=${deep}`, ({ next }) => next),
    tells: page(server, "/api/tells", ({ rounds }) => rounds === 300, token),
    "seating the champion": seating(client, "champion"),
  };
}

/** Repeats a read without a pause while the live fight goes on.
 * @param {string} name @param {Read | null} read @param {Load} live @param {number} seconds */
async function measure(name, read, live, seconds) {
  const end = performance.now() + 1000 * seconds;
  const turn = live.turn(LIVE_RATE, seconds);
  const times = [];
  while (read && performance.now() < end) times.push(await soon(read(), name));
  const { reveal, result } = await turn;
  row(
    name,
    String(times.length),
    times[0] ?? NaN,
    percentile(times, 0.5),
    tail(reveal),
    tail(result),
  );
}

/** @param {number} fights @param {number} seconds */
export async function history(fights, seconds) {
  const server = new Throwdown();
  const players = Math.max(100, Math.ceil(fights / FIGHTS_A_PLAYER));
  server.fill(players, fights);
  // One player repeats each read without a pause, which the limits would refuse.
  await server.start(undefined, ["--rate-limit", "0"]);
  const size = `${figure(players)} players, ${figure(server.dbBytes() / 1e6)} MB`;
  const start = `start-up ${figure(server.startMs)} ms, RSS ${figure(server.rssBytes() / 1e6)} MB`;
  table(
    `${figure(fights)} stored fights: ${size}, ${start}. In ms; threes are median / p99 / worst.`,
    ...["read", "times done", "first", "median", "live throw to reveal", "live reveal to result"],
  );
  const live = await Load.start(server, 1, LIVE_ROUNDS);
  await live.turn(LIVE_RATE, 1);
  await measure("no read", null, live, seconds);
  const leaderboard = page(server, "/api/leaderboard", ({ players }) => players.length === 50);
  await measure("leaderboard", leaderboard, live, seconds);
  for (const [who, token] of Object.entries({ usual: "token-10", busiest: "token-0" })) {
    const client = await ThrowdownClient.join(server.port, token);
    const reads = await readsOf(server, client, token, Math.ceil(fights / 4));
    for (const [name, read] of Object.entries(reads)) {
      await measure(`${name}, ${who} player`, read, live, seconds);
    }
    client.socket.close();
  }
  await live.stop();
}

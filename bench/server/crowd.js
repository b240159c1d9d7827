// Many players at a human pace: staying, coming back after a restart, and coming and going.

import { setTimeout as sleep } from "node:timers/promises";
import { meter } from "./load.js";
import { msBetween, Person, roleOf, Seen } from "./person.js";
import { figure, row, sum, table, tail } from "./report.js";
import { Throwdown } from "./servers.js";

const ARRIVAL_SECONDS = 20;
const SETTLING_SECONDS = 10;
const COMEBACK_SECONDS = 120;
// A fight that its player left lasts up to 40 clocks. At the usual 30 s none would end in the run.
const CHURN_CLOCK = 5;
const CHURN_READINGS = 20;

/** The mean and the bucket that holds the p99, between two readings of the metrics.
 * @param {string} name
 * @param {Record<string, number>} before @param {Record<string, number>} after */
function histogram(name, before, after) {
  const gained = (/** @type {string} */ key) => after[key] - before[key];
  const count = gained(`${name}_count`);
  if (!count) return "none";
  const buckets = Object.keys(after).filter((key) => key.startsWith(`${name}_bucket`));
  const bound = 1000 * Number(buckets.find((key) => gained(key) >= 0.99 * count)?.split('"')[1]);
  const p99 = bound ? `at most ${figure(bound)}` : "past the last bucket";
  return `mean ${figure((1000 * gained(`${name}_sum`)) / count)}, p99 ${p99}`;
}

/** @param {number} players @param {number} seconds */
export async function crowd(players, seconds) {
  const server = new Throwdown();
  await server.fill(players, 0);
  await server.start();
  const [bots, emptyRss, seen] = [await server.bots(), server.rssBytes(), new Seen()];
  const people = Array.from(
    { length: players },
    (_, index) => new Person(server.port, roleOf(index, bots), seen, `token-${index}`),
  );
  for (const person of people) setTimeout(() => person.arrive(), msBetween(0, ARRIVAL_SECONDS));
  await sleep(1000 * (ARRIVAL_SECONDS + SETTLING_SECONDS));

  table(`${figure(players)} players for ${seconds} s`, "measure", "figure");
  const welcomed = people.filter((person) => person.welcomedAt).length;
  row(`welcomed ${SETTLING_SECONDS} s after the last set out`, String(welcomed));
  await observe(server, people, seen, seconds);
  const rss = server.rssBytes();
  row("RSS, MB", `${figure(rss / 1e6)}, from ${figure(emptyRss / 1e6)} when empty`);
  row("RSS growth per player, KB", (rss - emptyRss) / players / 1000);
  await restart(server, people, seen);
  for (const person of people) person.leave();
  await server.stop();
}

/** @param {Throwdown} server @param {Person[]} people @param {Seen} seen @param {number} seconds */
async function observe(server, people, seen, seconds) {
  const groups = {
    player: people,
    "lobby watcher": people.filter((person) => person.role === "lobby"),
    fighter: people.filter((person) => person.role !== "lobby"),
  };
  const bytesEach = () =>
    Object.values(groups).map((all) => sum(all, (p) => p.bytesRead) / all.length);
  // A swamped server may not answer, and the other figures still say why.
  const metrics = () =>
    server.metrics().catch((error) => {
      row("metrics", error.message);
      return /** @type {Record<string, number>} */ ({});
    });
  const before = await metrics();
  row("failures while arriving", seen.failures);
  const [read, bytesBefore] = [meter(server), bytesEach()];
  seen.reset();
  await sleep(seconds * 1000);
  const [{ ms, serverMs, driverMs }, bytes] = [read(), bytesEach()];

  row("rounds a second", (1000 * seen.rounds) / ms);
  row("server, % of a core", (100 * serverMs) / ms);
  row("driver, % of a core", (100 * driverMs) / ms);
  row("CPU per player, µs a second", (1e6 * serverMs) / ms / people.length);
  row("second throw to reveal, ms: median / p99 / worst", tail(seen.reveals));
  row("seating a bot, ms: median / p99 / worst", tail(seen.seatings));
  for (const [index, name] of Object.keys(groups).entries()) {
    row(`bytes a second sent to a ${name}`, (1000 * (bytes[index] - bytesBefore[index])) / ms);
  }
  row("failures", seen.failures);

  const after = await metrics();
  row("players online", after.players_online ?? NaN);
  row("live fights", after.fights_live ?? NaN);
  row("loop lag, ms", histogram("loop_lag_seconds", before, after));
  row("commit, ms", histogram("commit_seconds", before, after));
}

/** @param {Throwdown} server @param {Person[]} people @param {Seen} seen */
async function restart(server, people, seen) {
  const fighting = people.filter((person) => person.view).length;
  const stopped = server.stop("SIGKILL");
  for (const person of people) person.leave();
  await stopped;
  await server.start();
  row("start-up after SIGKILL, s", server.startMs / 1000);

  seen.reset();
  const began = performance.now();
  for (const person of people) person.arrive();
  // With an odd number free, one waits for an opponent through no fault of the server's.
  const back = () =>
    people.every((p) => p.welcomedAt) && people.filter((p) => !p.busyAt).length < 2;
  while (!back() && performance.now() - began < COMEBACK_SECONDS * 1000) await sleep(100);

  /** @param {string} what @param {number[]} times */
  const report = (what, times) => {
    const waits = times.filter(Boolean).map((at) => (at - began) / 1000);
    row(`${what}, s: median / p99 / last`, `${tail(waits)} (${waits.length} of ${times.length})`);
  };
  const resumed = people.filter((person) => person.resumed);
  row("players in a fight before / after", `${fighting} / ${resumed.length}`);
  report(
    "welcomed",
    people.map((person) => person.welcomedAt),
  );
  report(
    "back in their fight",
    resumed.map((person) => person.busyAt),
  );
  report(
    "fighting or watching",
    people.map((person) => person.busyAt),
  );
  row("failures while coming back", seen.failures);
}

/** Each visit lasts 10 to 50 s. Half then leave at once, and half finish their fight first.
 * Half of the visitors who take their place are new, and half are the same player again.
 * @param {number} players @param {number} seconds */
export async function churn(players, seconds) {
  const server = await new Throwdown().start(CHURN_CLOCK);
  const [bots, seen] = [await server.bots(), new Seen()];
  /** How to end each place's current visit. @type {(() => void)[]} */
  const endings = [];
  let visits = 0;

  /** @param {number} place @param {string} [token] */
  function visit(place, token) {
    const person = new Person(server.port, roleOf(place, bots), seen, token);
    const makeWay = () => {
      person.leave();
      visit(place, Math.random() < 0.5 ? person.token : undefined);
    };
    const timeUp = () => {
      if (person.view && Math.random() < 0.5) person.onFree = makeWay;
      else makeWay();
    };
    const timer = setTimeout(timeUp, msBetween(10, 50));
    endings[place] = () => {
      clearTimeout(timer);
      person.leave();
    };
    visits += 1;
    person.arrive();
  }

  for (let place = 0; place < players; place++) {
    visit(place);
    await sleep(1);
  }
  const columns = ["seconds", "visits so far", "online", "live fights", "RSS, MB", "failures"];
  table(`${figure(players)} players at a time, coming and going`, ...columns);
  for (let reading = 1; reading <= CHURN_READINGS; reading++) {
    await sleep((1000 * seconds) / CHURN_READINGS);
    const { players_online, fights_live } = await server.metrics();
    const counts = [visits, players_online, fights_live, (server.rssBytes() / 1e6).toFixed(1)];
    row((reading * seconds) / CHURN_READINGS, ...counts.map(String), seen.failures);
    seen.reset();
  }
  for (const end of endings) end();
  await server.stop();
}

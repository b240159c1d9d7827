// One party plays each kind of contest, with a big screen, and those who are out look on and cheer.

import { ThrowdownClient } from "./clients.js";
import { makeMany } from "./load.js";
import { msBetween } from "./person.js";
import { figure, row, sum, table, tail } from "./report.js";
import { anyMove, check, View } from "./rules.js";
import { Throwdown } from "./servers.js";

const KINDS = ["knockout", "league", "showdown"];
const PAUSE_SECONDS = 2;
const CHEER_CHANCE = 0.1;

/** What the members of one party have in common. Times are in ms. */
class Evening {
  party = "";
  /** From a round's last throw to its reveal, for each who threw in it. @type {number[]} */
  reveals = [];
  /** By fight or showdown. @type {Map<string, number>} */
  lastThrowAt = new Map();
}

class Member {
  /** @type {View | null} */ #view = null;
  #isOut = false;
  #isWatching = false;
  /** @type {Map<string, (message: any) => void>} */ #awaited = new Map();

  /** @param {ThrowdownClient} client @param {Evening} evening */
  constructor(client, evening) {
    this.client = client;
    this.evening = evening;
    client.onMessage = (type, message) => this.#receive(type, message);
  }

  /** @param {string} type @returns {Promise<any>} */
  next(type) {
    return new Promise((resolve) => this.#awaited.set(type, resolve));
  }

  /** @param {string} type @param {object} [fields] */
  ask(type, fields) {
    this.client.send(type, { party: this.evening.party, ...fields });
  }

  /** @param {string} type @param {any} message */
  #receive(type, message) {
    check(type !== "error", "answer", message);
    this.#awaited.get(type)?.(message);
    if (type === "contest_status") this.#isOut = message.status === "out";
    else if (type === "party_state" && this.#isOut) this.#lookOn(message.contest);
    else if (type === "fight_joined" && message.seat !== null) this.#view = new View(message);
    else if (type === "showdown_round") {
      this.#throwSoon(() => ({ fight: message.contest, round: message.round, move: anyMove() }));
    } else if (type === "showdown_revealed" && !this.#isOut) this.#noteReveal(message.contest);
    else if (this.#view && message.fight === this.#view.fight) this.#fight(this.#view, message);
    else if (type === "fight_ended") this.#isWatching = false;
  }

  /** @param {View} view @param {any} message */
  #fight(view, message) {
    view.follow(message.type, message);
    if (message.type === "round_started") this.#throwSoon(() => view.throw(anyMove()));
    if (message.type === "revealed") this.#noteReveal(view.fight);
    if (message.type === "fight_ended") this.#view = null;
  }

  /** @param {() => {fight: string}} thrown */
  #throwSoon(thrown) {
    const send = () => {
      const fields = thrown();
      this.evening.lastThrowAt.set(fields.fight, performance.now());
      this.client.send("throw", fields);
    };
    setTimeout(send, msBetween(0.5, 1.5));
  }

  /** @param {string} id */
  #noteReveal(id) {
    this.evening.reveals.push(performance.now() - (this.evening.lastThrowAt.get(id) ?? NaN));
  }

  /** @param {any} contest */
  #lookOn(contest) {
    const live = contest.bouts.filter((/** @type {any} */ bout) => bout.fight && !bout.done);
    if (this.#isWatching || !live.length) return;
    this.#isWatching = true;
    const { fight } = live[Math.floor(Math.random() * live.length)];
    setTimeout(() => this.client.send("watch", { fight }), msBetween(0, 3));
    if (Math.random() < CHEER_CHANCE) this.ask("cheer", { emote: "wow" });
  }
}

/** Returns the bytes sent to a member, by kind. @param {number} size */
async function playEveryKind(size) {
  const [server, evening] = [await new Throwdown().start(), new Evening()];
  const members = await makeMany(size, async () => new Member(await server.joinLobby(), evening));
  const [host, screen] = [members[0], await server.joinLobby()];
  host.ask("open_party");
  evening.party = (await host.next("party_joined")).party;
  screen.send("watch_party", { party: evening.party });
  for (const member of members) member.ask("join_party");
  await Promise.all(members.map((member) => member.next("party_joined")));

  const bytesEach = () => sum(members, (member) => member.client.socket.bytesRead) / size;
  const sent = [];
  for (const kind of KINDS) {
    const [began, bytes, cpu] = [performance.now(), bytesEach(), server.cpuMs()];
    evening.reveals = [];
    host.ask("start_contest", { kind, pause: PAUSE_SECONDS });
    const endings = await Promise.all(members.map((member) => member.next("contest_ended")));
    check(Math.min(...endings.map((ended) => ended.place ?? 0)) === 1, "places", endings[0]);
    const ms = performance.now() - began;
    sent.push(bytesEach() - bytes);
    const load = (100 * (server.cpuMs() - cpu)) / ms;
    row(size, kind, ms / 1000, tail(evening.reveals), (bytesEach() - bytes) / 1000, load);
  }
  for (const client of [screen, ...members.map((member) => member.client)]) client.socket.close();
  await server.stop();
  return sent;
}

/** @param {number} size */
export async function party(size) {
  const reveal = "last throw to reveal, ms: median / p99 / worst";
  table("A party", "members", "kind", "seconds", reveal, "KB to a member", "CPU, % of a core");
  const [few, many] = [await playEveryKind(Math.ceil(size / 10)), await playEveryKind(size)];
  const growth = KINDS.map((kind, index) => `${kind} ${figure(many[index] / few[index])}`);
  console.log(`\nBytes to a member, over those in a party a tenth the size: ${growth.join(", ")}`);
}

// A player at a human pace: 1 to 3 s to throw, first to 3, and 2 to 8 s before the next fight.

import { ThrowdownClient } from "./clients.js";
import { anyMove, View } from "./rules.js";

/** Watches the lobby, fights other people, or fights these bots.
 * @typedef {"lobby" | "people" | string[]} Role */

const RETRY_MS = 1000;

/** @param {number} least @param {number} most */
export const msBetween = (least, most) => 1000 * (least + Math.random() * (most - least));

/** A tenth fight bots (those whom fill.py gives a past), and a tenth watch the lobby.
 * @param {number} index @param {string[]} bots @returns {Role} */
export const roleOf = (index, bots) =>
  [bots, /** @type {const} */ ("lobby")][index % 10] ?? "people";

/** What a crowd has seen since the last `reset`. Times are in ms. */
export class Seen {
  rounds = 0;
  /** Second throw to reveal. @type {number[]} */ reveals = [];
  /** Challenging a bot to the first round. @type {number[]} */ seatings = [];
  /** @type {Record<string, number>} */ #failures = {};

  /** @param {string} cause */
  fail(cause) {
    this.#failures[cause] = (this.#failures[cause] ?? 0) + 1;
  }

  get failures() {
    const counts = Object.entries(this.#failures).map(([cause, count]) => `${count} ${cause}`);
    return counts.join(", ") || "none";
  }

  reset() {
    this.rounds = 0;
    this.reveals = [];
    this.seatings = [];
    this.#failures = {};
  }
}

export class Person {
  /** When this connection was welcomed, and when it first had a round or the lobby; else 0. */
  welcomedAt = 0;
  busyAt = 0;
  /** Whether the welcome named a live fight. */
  resumed = false;
  /** @type {View | null} */ view = null;
  /** Called between fights. */
  onFree = () => {};
  /** @type {ThrowdownClient | undefined} */ #client;
  /** @type {NodeJS.Timeout | undefined} */ #timer;
  #challengedAt = 0;
  #thrownSecondAt = 0;

  /** @param {number} port @param {Role} role @param {Seen} seen @param {string} [token] */
  constructor(port, role, seen, token) {
    this.port = port;
    this.role = role;
    this.seen = seen;
    this.token = token;
  }

  get bytesRead() {
    return this.#client?.socket.bytesRead ?? 0;
  }

  arrive() {
    this.welcomedAt = this.busyAt = 0;
    this.view = null;
    this.#client = new ThrowdownClient(this.port, this.token);
    this.#client.onMessage = (type, message) => this.#receive(type, message);
    this.#client.socket.onLost = (cause) => {
      this.seen.fail(cause);
      this.#later(RETRY_MS, () => this.arrive());
    };
  }

  leave() {
    clearTimeout(this.#timer);
    this.#client?.socket.close();
  }

  /** @param {number} ms @param {() => void} act */
  #later(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #begin() {
    if (this.role === "lobby") return this.#client?.send("watch_lobby", {});
    const bots = this.role === "people" ? [] : this.role;
    const bot = bots[Math.floor(Math.random() * bots.length)];
    this.#challengedAt = bot ? performance.now() : 0;
    this.#client?.send("challenge", { bot, first_to: 3 });
  }

  /** @param {View} view */
  #throw(view) {
    this.#thrownSecondAt = view.seals[1 - view.seat] ? performance.now() : 0;
    this.#client?.send("throw", view.throw(anyMove()));
  }

  /** @param {string} type @param {any} message */
  #receive(type, message) {
    const now = performance.now();
    if (type === "error") this.seen.fail(message.code);
    else if (type === "lobby") this.busyAt ||= now;
    else if (type === "welcome") {
      this.token = message.token;
      this.welcomedAt = now;
      this.resumed = message.fight !== null;
      if (!this.resumed) this.#begin();
    } else if (type === "fight_joined") {
      this.view = new View(message);
      this.view.move = message.move;
    } else if (this.view && message.fight && type !== "bot_reacted") {
      this.view.follow(type, message);
      this.#fight(this.view, type, message, now);
    }
  }

  /** @param {View} view @param {string} type @param {any} message @param {number} now */
  #fight(view, type, message, now) {
    if (type === "round_started") {
      this.busyAt ||= now;
      if (this.#challengedAt) this.seen.seatings.push(now - this.#challengedAt);
      this.#challengedAt = this.#thrownSecondAt = 0;
      if (!view.move) this.#later(msBetween(1, 3), () => this.#throw(view));
    } else if (type === "revealed") {
      clearTimeout(this.#timer);
      if (view.seat === 0) this.seen.rounds += 1;
      if (this.#thrownSecondAt) this.seen.reveals.push(now - this.#thrownSecondAt);
      if (!message.moves[view.seat]) this.seen.fail("missed rounds");
    } else if (type === "fight_ended") {
      this.view = null;
      this.#later(msBetween(2, 8), () => this.#begin());
      this.onFree();
    }
  }
}

// A player at a human pace: 1 to 3 s to throw, first to 3, and 2 to 8 s before the next fight.

import { anyMove, View } from "./rules.js";
import { nextAddress } from "./socket.js";

/** @import { Client } from "./clients.js" */
/** @import { League } from "./league.js" */
/** @import { Server } from "./servers.js" */

/** Watches the lobby, fights other people, fights these bots, or plays in a party.
 * @typedef {"lobby" | "people" | string[] | League} Role */

const RETRY_MS = 1000;
const SPARE_MS = 500;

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
  /** Who threw last in each fight's open round. @type {Map<string, Person>} */
  lastThrowers = new Map();
  /** @type {Record<string, number>} */ #failures = {};

  /** @param {string} cause */
  fail(cause) {
    this.#failures[cause] = (this.#failures[cause] ?? 0) + 1;
  }

  /** Those since it was last asked, in words. */
  takeFailures() {
    const counts = Object.entries(this.#failures).map(([cause, count]) => `${count} ${cause}`);
    this.#failures = {};
    return counts.join(", ");
  }

  reset() {
    this.rounds = 0;
    this.reveals = [];
    this.seatings = [];
  }
}

export class Person {
  /** When this connection was welcomed, and first saw a round start or a fight end; else 0. */
  welcomedAt = 0;
  playingAt = 0;
  /** Whether the welcome named a live fight. */
  resumed = false;
  /** @type {View | null} */ view = null;
  /** Called between fights. */
  onFree = () => {};
  /** @type {Client | undefined} */ #client;
  /** @type {NodeJS.Timeout | undefined} */ #timer;
  #challengedAt = 0;
  #thrownAt = 0;
  #address = nextAddress();

  /** @param {Server} server @param {Role} role @param {Seen} seen @param {string} [token] */
  constructor(server, role, seen, token) {
    this.server = server;
    this.role = role;
    this.seen = seen;
    this.token = token;
  }

  get bytesRead() {
    return this.#client?.socket.bytesRead ?? 0;
  }

  async arrive() {
    this.welcomedAt = this.playingAt = 0;
    this.view = null;
    this.#client = await this.server.connect(this.#address, this.token);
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

  /** @param {string} type @param {object} fields */
  send(type, fields) {
    if (this.welcomedAt) this.#client?.send(type, fields);
  }

  /** @param {number} ms @param {() => void} act */
  #later(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #begin() {
    if (this.role === "lobby") return this.send("watch_lobby", {});
    if (this.role === "people") return this.send("challenge", { first_to: 3 });
    if (!Array.isArray(this.role)) return;
    const bot = this.role[Math.floor(Math.random() * this.role.length)];
    this.#challengedAt = performance.now();
    this.send("challenge", { bot, first_to: 3 });
  }

  /** @param {View} view */
  #throw(view) {
    this.seen.lastThrowers.set(view.fight, this);
    this.#thrownAt = performance.now();
    this.send("throw", view.throw(anyMove()));
  }

  /** @param {string} type @param {any} message */
  #receive(type, message) {
    const now = performance.now();
    if (typeof this.role === "object" && "hear" in this.role) this.role.hear(this, type, message);
    if (type === "error") this.seen.fail(message.key ?? message.code);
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
      this.playingAt ||= now;
      if (this.#challengedAt) this.seen.seatings.push(now - this.#challengedAt);
      this.#challengedAt = 0;
      // Someone who comes back in mid-round may find little of the clock left.
      const think = Math.min(msBetween(1, 3), 1000 * message.seconds_left - SPARE_MS);
      if (!view.move) this.#later(Math.max(0, think), () => this.#throw(view));
    } else if (type === "revealed") {
      clearTimeout(this.#timer);
      if (view.seat === 0) this.seen.rounds += 1;
      if (this.seen.lastThrowers.get(view.fight) === this) {
        this.seen.lastThrowers.delete(view.fight);
        if (!message.moves.includes(null)) this.seen.reveals.push(now - this.#thrownAt);
      }
      if (!message.moves[view.seat]) this.seen.fail("missed rounds");
    } else if (type === "fight_ended") {
      this.playingAt ||= now;
      this.view = null;
      this.#later(msBetween(2, 8), () => this.#begin());
      this.onFree();
    }
  }
}

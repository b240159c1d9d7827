// Two players who throw when told to: seat 0 at once, and seat 1 on seeing that seal.

import { anyMove, check, View } from "./rules.js";

/** @import { Client } from "./clients.js" */
/** @import { Server } from "./servers.js" */

/** Times in ms: second throw to reveal, round due to reveal, and last reveal to result.
 * @typedef {{ reveal: number[], whole: number[], result: number[] }} Timings */

export const MAX_ROUNDS = 1000;

export class Duel {
  /** Called when both players are ready for a round, and none is owed. */
  onIdle = () => {};
  /** @type {Timings} */ timings = { reveal: [], whole: [], result: [] };
  /** @type {View[]} */ #views = [];
  /** When each round that is yet to be revealed was due. @type {number[]} */ #owed = [];
  #ready = 0;
  #thrownAt = 0;
  #revealedAt = 0;
  #lengths = [0, 0];
  #clients;
  #rounds;

  /** Fights follow one another on the same connections. Only the first is `firstRounds` long.
   * @param {Pick<Server, "joinPair">} server */
  static async start(server, rounds = MAX_ROUNDS, firstRounds = rounds) {
    const duel = new Duel(await server.joinPair(), rounds);
    for (const side of [0, 1]) duel.#challenge(side, firstRounds);
    await duel.idle();
    return duel;
  }

  /** @param {Client[]} clients @param {number} rounds */
  constructor(clients, rounds) {
    this.#clients = clients;
    this.#rounds = rounds;
    for (const [side, client] of clients.entries()) {
      client.onMessage = (type, message) => this.#receive(side, type, message);
    }
  }

  /** Play a round now, or as soon as those before it are over. @param {number} due */
  play(due) {
    this.#owed.push(due);
    this.#advance();
  }

  /** @returns {Promise<void>} */
  idle() {
    return new Promise((resolve) => {
      this.onIdle = resolve;
      this.#advance();
    });
  }

  close() {
    for (const client of this.#clients) client.socket.close();
  }

  #advance() {
    if (this.#ready < 2) return;
    if (this.#owed.length === 0) return this.onIdle();
    this.#ready = 0;
    this.#throw(this.#views.findIndex((view) => view.seat === 0));
  }

  /** @param {number} side */
  #throw(side) {
    this.#thrownAt = performance.now();
    this.#clients[side].send("throw", this.#views[side].throw(anyMove()));
  }

  /** @param {number} side @param {number} rounds */
  #challenge(side, rounds) {
    this.#lengths[side] = rounds;
    this.#clients[side].send("challenge", { to: this.#clients[1 - side].name, rounds });
  }

  /** @param {number} side @param {string} type @param {any} message */
  #receive(side, type, message) {
    if (type === "challenge_opened" || type === "challenged") return;
    check(type !== "error", "answer", message);
    if (type === "fight_joined") {
      this.#views[side] = new View(message);
      return;
    }
    const view = this.#views[side];
    view.follow(type, message);
    if (type === "round_started") {
      this.#ready += 1;
      this.#advance();
    } else if (type === "sealed") {
      if (view.seat === 1 && message.seat === 0) this.#throw(side);
    } else if (type === "revealed") {
      check(message.moves[0] && message.moves[1], "miss", message);
      if (view.seat === 0) return;
      this.#revealedAt = performance.now();
      this.timings.reveal.push(this.#revealedAt - this.#thrownAt);
      this.timings.whole.push(this.#revealedAt - Number(this.#owed.shift()));
    } else if (type === "fight_ended") {
      check(view.round - 1 === this.#lengths[side], "number of rounds", message);
      if (view.seat === 1) this.timings.result.push(performance.now() - this.#revealedAt);
      this.#challenge(side, this.#rounds);
    }
  }
}

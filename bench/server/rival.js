// Throwdown's round as a Colyseus server, in memory only. Usage: node rival.js PORT CLOCK_SECONDS

import { hash, randomBytes, randomFillSync } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { MOVES, winnerOf } from "./rules.js";

/** @import { Client } from "@colyseus/core" */

const [port, clock] = process.argv.slice(2).map(Number);

// There is no state to patch, but turning patches off starts a 60 Hz clock in each room instead.
const NEVER = 2 ** 31 - 1;
const saltBytes = Buffer.alloc(16);

class LobbyRoom extends Room {
  onCreate() {
    this.patchRate = NEVER;
  }
}

class FightRoom extends Room {
  maxClients = 2;
  fight = "";
  round = 0;
  rounds = 0;
  score = [0, 0];
  /** @type {(string | null)[]} */ moves = [];
  /** @type {(string | null)[]} */ salts = [];
  /** @type {NodeJS.Timeout | undefined} */ timer;
  /** @type {Client | undefined} */ challenger;

  onCreate() {
    this.patchRate = NEVER;
    this.onMessage("challenge", (client, message) => this.challenge(client, message));
    this.onMessage("throw", (client, message) => this.throw(client, message));
  }

  onDispose() {
    clearTimeout(this.timer);
  }

  /** A fight starts once both have asked. @param {Client} client @param {any} message */
  challenge(client, message) {
    const rounds = message?.rounds;
    if (this.fight || !Number.isInteger(rounds) || rounds < 1 || rounds > 1000) {
      return client.send("error", { code: "bad_message" });
    }
    if (!this.challenger || this.challenger === client) {
      this.challenger = client;
      return;
    }
    this.challenger = undefined;
    this.fight = randomBytes(10).toString("hex");
    this.rounds = rounds;
    this.round = 0;
    this.score = [0, 0];
    for (const [seat, each] of this.clients.entries()) {
      each.send("fight_joined", { fight: this.fight, seat });
    }
    this.startRound();
  }

  /** @param {Client} client @param {any} message */
  throw(client, message) {
    const { fight, round } = this;
    const seat = this.clients.indexOf(client);
    if (!MOVES.includes(message?.move)) return client.send("error", { code: "bad_message" });
    if (!fight || message.fight !== fight) return client.send("error", { code: "not_found" });
    if (message.round !== round) return client.send("error", { code: "wrong_round" });
    if (this.moves[seat]) return client.send("error", { code: "already_thrown" });

    const salt = randomFillSync(saltBytes).toString("hex");
    const seal = hash("sha256", `throwdown/1|${fight}|${round}|${seat}|${message.move}|${salt}`);
    this.moves[seat] = message.move;
    this.salts[seat] = salt;
    this.broadcast("sealed", { fight, round, seat, seal });
    if (this.moves[1 - seat]) this.reveal();
  }

  startRound() {
    this.round += 1;
    this.moves = [null, null];
    this.salts = [null, null];
    this.timer = setTimeout(() => this.reveal(), clock * 1000);
    this.broadcast("round_started", { fight: this.fight, round: this.round, seconds_left: clock });
  }

  reveal() {
    clearTimeout(this.timer);
    const { fight, round, moves, salts, score } = this;
    const winner = winnerOf(moves);
    if (winner !== null) score[winner] += 1;
    this.broadcast("revealed", { fight, round, moves, salts, winner, score });
    if (round < this.rounds) return this.startRound();

    const leader = score[0] === score[1] ? null : Number(score[1] > score[0]);
    this.broadcast("fight_ended", { fight, winner: leader, score, reason: "finished" });
    this.fight = "";
  }
}

// It pings as often as Throwdown does. Its own default, every 3 s, would cost it more.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("lobby", LobbyRoom);
server.define("fight", FightRoom);
await server.listen(port, "127.0.0.1");

// Throwdown's round as a Colyseus server, in memory only. Usage: node rival.js PORT CLOCK_SECONDS

import { hash, randomBytes, randomFillSync } from "node:crypto";
import { getMessageBytes, Protocol, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { anyMove, MOVES, winnerOf } from "./rules.js";

/** @import { Client } from "@colyseus/core" */

const [port, clock] = process.argv.slice(2).map(Number);

// There is no state to patch, but turning patches off starts a 60 Hz clock in each room instead.
const NEVER = 2 ** 31 - 1;
const WATCHERS_A_SECOND = 200;
const saltBytes = Buffer.alloc(16);

/** Encodes once, as a room's broadcast does.
 * @param {Client[]} clients @param {string} type @param {object} message */
function tell(clients, type, message) {
  const bytes = getMessageBytes.raw(Protocol.ROOM_DATA, type, message);
  for (const client of clients) client.enqueueRaw(bytes);
}

/** @param {Client} client @param {string} code */
const refuse = (client, code) => client.send("error", { code });

/** @param {any} message */
function isFormat(message) {
  const length = message?.rounds ?? message?.first_to;
  return Number.isInteger(length) && length >= 1 && length <= 1000;
}

/** With one client, seat 1 is a bot that throws at random. */
class Fight {
  id = randomBytes(10).toString("hex");
  round = 0;
  score = [0, 0];
  /** @type {(string | null)[]} */ moves = [];
  /** @type {(string | null)[]} */ salts = [];
  /** @type {NodeJS.Timeout | undefined} */ timer;

  /** @param {Client[]} clients @param {{ rounds?: number, first_to?: number }} format */
  constructor(clients, { rounds, first_to }) {
    this.clients = clients;
    this.format = { rounds, first_to };
    for (const [seat, client] of clients.entries()) {
      client.userData = this;
      client.send("fight_joined", { fight: this.id, seat });
    }
    this.startRound();
  }

  /** @param {Client} client @param {any} message */
  throw(client, message) {
    const seat = this.clients.indexOf(client);
    if (message.round !== this.round) return refuse(client, "wrong_round");
    if (this.moves[seat]) return refuse(client, "already_thrown");
    this.seal(seat, message.move);
  }

  /** @param {number} seat @param {string} move */
  seal(seat, move) {
    const { id: fight, round } = this;
    const salt = randomFillSync(saltBytes).toString("hex");
    const seal = hash("sha256", `throwdown/1|${fight}|${round}|${seat}|${move}|${salt}`);
    this.moves[seat] = move;
    this.salts[seat] = salt;
    tell(this.clients, "sealed", { fight, round, seat, seal });
    if (this.moves[1 - seat]) this.reveal();
  }

  startRound() {
    this.round += 1;
    this.moves = [null, null];
    this.salts = [null, null];
    this.timer = setTimeout(() => this.reveal(), clock * 1000);
    tell(this.clients, "round_started", { fight: this.id, round: this.round, seconds_left: clock });
    if (this.clients.length === 1) this.seal(1, anyMove());
  }

  reveal() {
    clearTimeout(this.timer);
    const { id: fight, round, moves, salts, score, format } = this;
    const winner = winnerOf(moves);
    if (winner !== null) score[winner] += 1;
    tell(this.clients, "revealed", { fight, round, moves, salts, winner, score });
    if (round !== format.rounds && Math.max(...score) !== format.first_to) return this.startRound();

    const leader = score[0] === score[1] ? null : Number(score[1] > score[0]);
    tell(this.clients, "fight_ended", { fight, winner: leader, score, reason: "finished" });
    for (const client of this.clients) client.userData = undefined;
  }
}

/** A fight starts once two have asked. A client's `userData` is its fight. */
class FightRoom extends Room {
  maxClients = 2;
  /** @type {Client | undefined} */ challenger;

  onCreate() {
    this.patchRate = NEVER;
    this.onMessage("challenge", (client, message) => this.challenge(client, message));
    this.onMessage("throw", (client, message) => {
      if (!MOVES.includes(message?.move)) refuse(client, "bad_message");
      else if (!client.userData || client.userData.id !== message.fight)
        refuse(client, "not_found");
      else client.userData.throw(client, message);
    });
  }

  /** @param {Client} client @param {any} message */
  challenge(client, message) {
    if (client.userData || !isFormat(message)) refuse(client, "bad_message");
    else if (message.bot) new Fight([client], message);
    else if (!this.challenger || this.challenger === client) this.challenger = client;
    else {
      new Fight([this.challenger, client], message);
      this.challenger = undefined;
    }
  }
}

/** Everyone fights in this one room, which spares Colyseus a room and two sockets for each fight. */
class LobbyRoom extends FightRoom {
  maxClients = Infinity;
  /** @type {Client[]} */ watchers = [];

  onCreate() {
    super.onCreate();
    this.onMessage("hello", (client) => client.send("welcome", { fight: null }));
    this.onMessage("watch_lobby", (client) => void this.watchers.push(client));
    this.list();
  }

  /** As long as Throwdown's listing, and as often. */
  list() {
    const about = (/** @type {Client} */ { sessionId }) => ({
      id: sessionId,
      name: sessionId,
      bot: false,
    });
    const newest = this.clients.slice(-100);
    const players = newest
      .slice(-30)
      .map((each) => ({ ...about(each), fighting: !!each.userData }));
    /** @type {Fight[]} */
    const live = newest.flatMap((each) => each.userData ?? []).slice(-12);
    const fights = live.map(({ id, clients, format, score }) => ({
      fight: id,
      fighters: clients.map(about),
      format,
      score,
    }));
    tell(this.watchers, "lobby", { online: this.clients.length, players, fights });
    setTimeout(() => this.list(), 1000 * Math.max(1, this.watchers.length / WATCHERS_A_SECOND));
  }
}

// It pings as often as Throwdown does. Its own default, every 3 s, would cost it more.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("lobby", LobbyRoom);
server.define("fight", FightRoom);
await server.listen(port, "127.0.0.1");

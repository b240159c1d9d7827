// A connection to either server, behind one interface.

import { pack, unpack } from "msgpackr";
import { BINARY, nextAddress, Socket, TEXT } from "./socket.js";

/** @typedef {(type: string, message: any) => void} Listener */
/** @typedef {ThrowdownClient | ColyseusClient} Client */

export class ThrowdownClient {
  /** @type {Listener} */ onMessage = () => {};
  id = "";
  name = "";

  /** A new player, or the token's, once welcomed. @param {number} port @param {string} [token]
   * @returns {Promise<ThrowdownClient>} */
  static join(port, token) {
    return new Promise((resolve, reject) => {
      const client = new ThrowdownClient(port, nextAddress(), token);
      client.onMessage = (type, message) => {
        if (type === "error") reject(new Error(message.message));
        if (type === "welcome") resolve(Object.assign(client, message.player));
      };
    });
  }

  /** @param {number} port @param {string} address @param {string} [token] */
  constructor(port, address, token) {
    const hello = () => this.send("hello", { token });
    this.socket = new Socket(port, "/ws", address, hello, (payload) => {
      for (const message of JSON.parse(payload.toString())) this.onMessage(message.type, message);
    });
  }

  /** @param {string} type @param {object} fields */
  send(type, fields) {
    this.socket.send(TEXT, Buffer.from(JSON.stringify({ type, ...fields })));
  }
}

const JOIN_ROOM = 10;
const ROOM_DATA = 13;
const SHORT_STRING = 0xa0;

export class ColyseusClient {
  /** @type {Listener} */ onMessage = () => {};
  name = "";

  /** Reserves a seat over HTTP, as its own SDK does, then takes it.
   * @param {number} port @param {string} route @returns {Promise<ColyseusClient>} */
  static async join(port, route) {
    const post = { method: "POST", body: "{}", headers: { "Content-Type": "application/json" } };
    const response = await fetch(`http://127.0.0.1:${port}/matchmake/${route}`, post);
    if (!response.ok) throw new Error(`Colyseus gave no seat: ${await response.text()}`);
    const seat = await response.json();
    return new Promise((resolve) => new ColyseusClient(port, seat, resolve));
  }

  /** @param {number} port @param {any} seat @param {(client: ColyseusClient) => void} onJoin */
  constructor(port, { processId, roomId, sessionId }, onJoin) {
    /** @type {string} */ this.room = roomId;
    /** @param {Buffer} payload */
    const receive = (payload) => {
      if (payload[0] === ROOM_DATA) {
        const end = 2 + payload[1] - SHORT_STRING;
        this.onMessage(payload.toString("latin1", 2, end), unpack(payload.subarray(end)));
      } else if (payload[0] === JOIN_ROOM) {
        this.socket.send(BINARY, Buffer.of(JOIN_ROOM));
        onJoin(this);
      } else throw new Error(`Colyseus sent ${JSON.stringify(payload.toString())}`);
    };
    const path = `/${processId}/${roomId}?sessionId=${sessionId}`;
    /** @type {Socket} */ this.socket = new Socket(port, path, nextAddress(), () => {}, receive);
  }

  /** @param {string} type @param {object} fields */
  send(type, fields) {
    const head = Buffer.from([ROOM_DATA, SHORT_STRING + type.length, ...Buffer.from(type)]);
    this.socket.send(BINARY, Buffer.concat([head, pack(fields)]));
  }
}

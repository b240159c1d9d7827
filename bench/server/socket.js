// Just enough of a WebSocket client, with no streams, so that the driver stays lighter than the
// servers. Neither server fragments or compresses.

import { randomBytes } from "node:crypto";
import { connect } from "node:net";

export const TEXT = 1;
export const BINARY = 2;
const CLOSE = 8;
const PING = 9;
const PONG = 10;

// Not zeros, which a server may skip.
const MASK = [0x5a, 0xc3, 0x17, 0x8e];
const readBuffer = Buffer.alloc(64 * 1024);

const SOCKETS_AN_ADDRESS = 10;
let addressesGiven = 0;

/** One of many on loopback, so that the limits by address can stay on. */
export function nextAddress() {
  const home = Math.floor(addressesGiven++ / SOCKETS_AN_ADDRESS);
  return `127.1.${Math.floor(home / 250) % 250}.${1 + (home % 250)}`;
}

export class Socket {
  /** Called unless `close` was. @type {(cause: string) => void} */
  onLost = (cause) => {
    throw new Error(`a connection was lost: ${cause}`);
  };
  /** @type {Buffer | null} */ #partial = null;
  #open = false;
  #tcp;
  #onOpen;
  #onFrame;

  /** A frame's bytes are good only during the call.
   * @param {number} port @param {string} path @param {string} localAddress
   * @param {() => void} onOpen @param {(payload: Buffer) => void} onFrame */
  constructor(port, path, localAddress, onOpen, onFrame) {
    this.#onOpen = onOpen;
    this.#onFrame = onFrame;
    const onread = { buffer: readBuffer, callback: this.#read.bind(this) };
    let cause = "closed by the server";
    this.#tcp = connect({ host: "127.0.0.1", port, localAddress, noDelay: true, onread })
      .on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
        cause = error.code ?? error.message;
      })
      .on("close", () => this.onLost(cause));
    this.#tcp.write(
      `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nConnection: Upgrade\r\n` +
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
        `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n\r\n`,
    );
  }

  get bytesRead() {
    return this.#tcp.bytesRead;
  }

  /** @param {number} opcode @param {Uint8Array} payload */
  send(opcode, payload) {
    if (payload.length > 125) throw new Error("the driver sends short frames only");
    const frame = Buffer.allocUnsafe(6 + payload.length);
    frame[0] = 0x80 | opcode;
    frame[1] = 0x80 | payload.length;
    frame.set(MASK, 2);
    for (let i = 0; i < payload.length; i++) frame[6 + i] = payload[i] ^ MASK[i & 3];
    this.#tcp.write(frame);
  }

  close() {
    this.onLost = () => {};
    this.#tcp.destroy();
  }

  /** @param {number} size */
  #read(size) {
    const fresh = readBuffer.subarray(0, size);
    const data = this.#partial ? Buffer.concat([this.#partial, fresh]) : fresh;
    let at = this.#open ? 0 : this.#readHandshake(data);
    while (this.#open && !this.#tcp.destroyed && at + 2 <= data.length) {
      let length = data[at + 1];
      const start = at + (length < 126 ? 2 : length === 126 ? 4 : 10);
      if (start > data.length) break;
      if (length === 126) length = data.readUInt16BE(at + 2);
      else if (length === 127) length = data.readUInt32BE(at + 6);
      if (start + length > data.length) break;
      const opcode = data[at] & 0x0f;
      at = start + length;
      if (opcode === PING) this.send(PONG, data.subarray(start, at));
      else if (opcode === CLOSE) this.#tcp.destroy();
      else this.#onFrame(data.subarray(start, at));
    }
    this.#partial = at < data.length ? Buffer.from(data.subarray(at)) : null;
    return true;
  }

  /** Returns how many bytes it used. @param {Buffer} data */
  #readHandshake(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const status = data.toString("latin1", 0, data.indexOf("\r\n"));
    this.#open = status.startsWith("HTTP/1.1 101");
    if (this.#open) this.#onOpen();
    else this.#tcp.destroy(new Error(status));
    return end + 4;
  }
}

// One socket that notices when it has gone dead, and comes back by itself.

/** @import {Message, Request} from "./protocol.js" */

/**
 * @typedef {"connecting" | "open" | "lost" | "blocked"} Status `blocked`: HTTP works, sockets don't
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {() => void} closed
 * @property {(status: Status) => void} failed
 * @property {(message: Message) => void} received
 * @property {() => boolean} isUrgent whether silence matters within seconds, as it does in a fight
 */

const QUIET_MS = { idle: 15_000, urgent: 3000 };
const PONG_MS = 4000;
const HEALTH_MS = 3000;
const HANDSHAKE_MS = 8000;
const RETRY_MS = { first: 300, most: 5000 };

/** @type {Listener} */
let listener;
/** @type {WebSocket | null} */
let socket = null;
/** @type {(() => void)[]} One for each ping that has had no pong. */
let awaited = [];
let timer = 0;
let opened = false;
let probing = false;
let failures = 0;
let refusals = 0;
let wanted = false;
/** @type {AbortController | null} */
let checking = null;

/** @param {Listener} only */
export function listenWith(only) {
  listener = only;
}

/** Nothing is queued: false means that it was not sent. @param {Request} request */
export function send(request) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(request));
  if (!probing) schedule(probe, QUIET_MS.urgent);
  return true;
}

/** Once the server has answered all that was sent so far. Never, if the socket goes first. @param {() => void} then */
export function whenAnswered(then) {
  if (send({ type: "ping" })) awaited.push(then);
}

/** Whether there is a socket, or will be. */
export const isWanted = () => wanted;

export function connect() {
  disconnect();
  wanted = true;
  const url = new URL("ws", location.href);
  socket = new WebSocket(url.href.replace(/^http/, "ws"));
  socket.onopen = () => {
    opened = true;
    refusals = 0;
    listener.opened();
  };
  socket.onmessage = ({ data, target }) => {
    probing = false;
    for (const message of JSON.parse(data)) if (target === socket) receive(message);
    if (target === socket) schedule(probe, listener.isUrgent() ? QUIET_MS.urgent : QUIET_MS.idle);
  };
  socket.onclose = retryLater;
  schedule(retryLater, HANDSHAKE_MS);
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome" || message.type === "party_watched") failures = 0;
  const endsPing =
    message.type === "pong" || (message.type === "error" && message.request === "ping");
  if (endsPing) awaited.shift()?.();
  else listener.received(message);
}

export function disconnect() {
  clearTimeout(timer);
  wanted = probing = opened = false;
  awaited = [];
  checking?.abort();
  checking = null;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  listener.closed();
}

export function retryLater() {
  // One refusal may be a server that was just starting; two, with HTTP up, are something between.
  listener.failed(refusals >= 2 ? "blocked" : "lost");
  disconnect();
  wanted = true;
  // Spread out, so that a restarted server isn't met by everyone at once.
  const delay = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.most);
  schedule(reconnect, delay * (0.6 + 0.4 * Math.random()));
}

/** After a sleep or a change of network, find out at once whether the socket lives. */
export function wake() {
  if (!wanted) return;
  if (!socket) reconnect();
  else if (opened && !probing) probe();
}

function probe() {
  probing = true;
  whenAnswered(() => {});
  schedule(retryLater, PONG_MS);
}

/** Firefox puts off each socket after a failed one, by up to a minute, so HTTP is tried first. */
async function reconnect() {
  checking?.abort();
  const check = new AbortController();
  checking = check;
  schedule(() => check.abort(), HEALTH_MS);
  const options = /** @type {const} */ ({ cache: "no-store", signal: check.signal });
  const answer = await fetch("healthz", options).catch(() => null);
  if (checking !== check) return;
  // A proxy may keep this route to itself, but answers 5xx for a lobby that is down.
  const isUp = answer !== null && answer.status < 500;
  refusals = isUp ? refusals + 1 : 0;
  if (isUp) connect();
  else retryLater();
}

/** @param {() => void} step @param {number} delay */
function schedule(step, delay) {
  clearTimeout(timer);
  timer = setTimeout(step, delay);
}

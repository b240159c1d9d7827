// One socket that notices when it has gone dead, and comes back by itself.

import { redraw } from "../device/redraw.js";

/** @import {Messages} from "./protocol.js" */
/** @typedef {Messages & {opened: object, closed: object}} Events */

const QUIET_MS = { idle: 15_000, urgent: 3000 };
const PONG_MS = 4000;
const HANDSHAKE_MS = 8000;
const RETRY_MS = { first: 300, most: 5000 };

export const connection = {
  /** @type {"connecting" | "open" | "lost" | "blocked"} `blocked`: HTTP works, sockets don't */
  status: "connecting",
  /** Whether silence matters within seconds, as it does in a fight. */
  isUrgent: () => false,
};

/** @type {Map<string, ((message: any) => void)[]>} */
const listeners = new Map();
/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
let probing = false;
let failures = 0;
let refusals = 0;
let wanted = false;

/**
 * @template {keyof Events} Type
 * @param {Type} type @param {(message: Events[Type]) => void} listener
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/** @param {{type: string}} message */
function dispatch(message) {
  for (const listener of listeners.get(message.type) ?? []) listener(message);
  redraw();
}

/** Nothing is queued: false means that it was not sent. @param {string} type */
export function send(type, fields = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ type, ...fields }));
  if (!probing) schedule(probe, QUIET_MS.urgent);
  return true;
}

export function connect() {
  disconnect();
  wanted = true;
  const url = new URL("ws", location.href);
  socket = new WebSocket(url.href.replace(/^http/, "ws"));
  socket.onopen = () => {
    connection.status = "open";
    refusals = 0;
    dispatch({ type: "opened" });
  };
  socket.onmessage = ({ data, target }) => {
    probing = false;
    for (const message of JSON.parse(data)) if (target === socket) dispatch(message);
    if (target === socket) schedule(probe, connection.isUrgent() ? QUIET_MS.urgent : QUIET_MS.idle);
  };
  socket.onclose = retryLater;
  schedule(retryLater, HANDSHAKE_MS);
}

export function disconnect() {
  clearTimeout(timer);
  wanted = probing = false;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  dispatch({ type: "closed" });
}

export function retryLater() {
  if (connection.status === "open") connection.status = "lost";
  else diagnose();
  disconnect();
  wanted = true;
  // Spread out, so that a restarted server isn't met by everyone at once.
  const delay = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.most);
  schedule(connect, delay * (0.6 + 0.4 * Math.random()));
}

/** After a sleep or a change of network, find out at once whether the socket lives. */
export function wake() {
  if (!wanted) return;
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN && !probing) probe();
}

function probe() {
  probing = true;
  send("ping");
  schedule(retryLater, PONG_MS);
}

/** One refusal may be a server that was just starting; two, with HTTP up, are something between. */
async function diagnose() {
  const answer = await fetch("healthz", { cache: "no-store" }).catch(() => null);
  if (connection.status === "open") return;
  refusals = answer?.ok ? refusals + 1 : 0;
  connection.status = refusals >= 2 ? "blocked" : "lost";
  redraw();
}

/** @param {() => void} step @param {number} delay */
function schedule(step, delay) {
  clearTimeout(timer);
  timer = setTimeout(step, delay);
}

on("welcome", () => {
  failures = 0;
});

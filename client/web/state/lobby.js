// What the server sends only on request: the lobby's listing, and QR codes.

import { send } from "../wire/connection.js";
import { state } from "./state.js";

/** The listing is asked for only while someone is looking. */
export function followLobby() {
  const on = state.route.page === "" && !document.hidden;
  if (on === state.followed.lobby) return;
  state.followed.lobby = on;
  send({ type: "watch_lobby", on });
}

/** For views: asks once, and has no rows until the answer is in. @param {string} text */
export function qrRows(text) {
  if (state.qr.text === text) return state.qr.rows;
  if (state.online && state.followed.qr !== text) {
    state.followed.qr = text;
    send({ type: "draw_qr", text });
  }
  return [];
}

/** @type {import("./asking.js").Handlers} */
export const handlers = {
  lobby(listing) {
    state.lobby = listing;
  },

  qr(drawn) {
    if (drawn.text === state.followed.qr) state.qr = drawn;
  },
};

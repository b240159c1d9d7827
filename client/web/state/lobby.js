// What the server sends only on request (the listing, QR codes), and whether anyone is looking.

import { send } from "../wire/connection.js";
import { isBlocked } from "./peace.js";
import { isMe, state } from "./state.js";

/** The listing is the same for everyone. These are the challenges that this player could take. */
export const openChallenges = () =>
  state.lobby.challenges.filter(({ by }) => !isMe(by) && !isBlocked(by));

/** The listing is asked for only while someone is looking. */
export function followLobby() {
  const isWanted = state.route.page === "" || state.challenges.waiting?.kind === "open";
  const on = isWanted && !document.hidden;
  if (on === state.followed.lobby) return;
  state.followed.lobby = on;
  if (!on) state.lobby.challenges = [];
  send({ type: "watch_lobby", on });
}

/** While all of a player's tabs are hidden, their invite is held rather than lost on the clock. */
export function followPresence() {
  if (document.hidden === state.away) return;
  state.away = document.hidden;
  send({ type: "presence", away: state.away });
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

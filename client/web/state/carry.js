// Taking a player to another device, by a sign-in link.

import { redraw } from "../device/redraw.js";
import { stored } from "../device/storage.js";
import { connect } from "../wire/connection.js";
import { askForPassword } from "./account.js";
import { fetchAnswer } from "./answers.js";
import { go } from "./route.js";
import { state } from "./state.js";

const FIGHTS_WORTH_KEEPING = 3;

/** The address is replaced at once, so that the token stays out of sight and out of Back. */
export function followSignInLink() {
  const { page, id: token } = state.route;
  if (page === "carry" && token) {
    go("carry", { replace: true });
    state.visit.signIn = { token, holder: null };
    if (token === stored.get("token")) return adopt(token);
  }
  const { signIn } = state.visit;
  if (!signIn || signIn.holder || state.account.barrier === "password") return;
  signIn.holder = {};
  fetchAnswer("me", signIn.token).then((answer) => {
    const isPrivate = answer.failure?.status === 401;
    signIn.holder = isPrivate ? null : answer;
    if (isPrivate) askForPassword();
    redraw();
  });
}

/** @param {string} token */
export function adopt(token) {
  Object.assign(state.account, { carried: token, barrier: null });
  connect();
  go("", { replace: true });
}

/** @param {boolean} rated */
export function countFight(rated) {
  stored.set("fought", (stored.get("fought") ?? 0) + (rated ? FIGHTS_WORTH_KEEPING : 1));
}

/** Whether the player has something to lose with this browser's storage, and hasn't been told. */
export const shouldOfferLink = () =>
  stored.get("fought") >= FIGHTS_WORTH_KEEPING &&
  stored.get("offered") !== state.account.player?.id;

export const stopOfferingLink = () => stored.set("offered", state.account.player?.id);

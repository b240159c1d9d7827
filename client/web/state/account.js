// Who this browser plays as, and how it signs in.

import { deadlineIn, isAhead } from "../device/redraw.js";
import { stored } from "../device/storage.js";
import { connect, disconnect, isWanted, retryLater, send } from "../wire/connection.js";
import { language, say } from "../words/words.js";
import { refreshAnswers, whyFailed } from "./answers.js";
import { ask } from "./asking.js";
import { notify, report } from "./notices.js";
import { go } from "./route.js";
import { state } from "./state.js";

/** @import * as Wire from "../wire/protocol.js" */
/** @import {Handlers} from "./asking.js" */

const { account } = state;
const BAN_RECHECK_SECONDS = 30;

/** Connect whenever nothing is in the way. Somebody who is about to sign in needs no new player. */
export function followAccount() {
  const isBanStale = account.barrier === "banned" && !isAhead(account.recheckAt);
  const isSigningIn = state.route.page === "carry" && !stored.get("token");
  if (!isWanted() && !isSigningIn && (!account.barrier || isBanStale)) connect();
}

export function tryAgain() {
  Object.assign(account, { barrier: null, refusal: "" });
}

export function askForPassword() {
  account.refusal = stored.get("password") ? say("gate.wrong_password") : "";
  stored.set("password", null);
  shutOut("password");
}

/** @param {string} password */
export function tryPassword(password) {
  stored.set("password", password);
  tryAgain();
}

export function startAfresh() {
  go("");
  tryAgain();
}

export const makeBotsForget = () =>
  ask({ type: "forget" }, (worked) => worked && notify(say("account.forgotten")));

/** Another tab may have signed in as someone else; a browser is one player. */
export function followOtherTabs() {
  const token = stored.get("token");
  if (token && token !== account.offered && !state.bigScreen) connect();
}

/** It has no name: one kept here may since have been deleted, or replaced by the host. */
export function hello() {
  const entry = { password: stored.get("password"), url: location.origin + location.pathname };
  if (state.bigScreen) return send({ type: "watch_party", party: state.bigScreen.code, ...entry });
  state.away = document.hidden;
  account.offered = account.carried ?? stored.get("token");
  return send({ type: "hello", token: account.offered, away: state.away, language, ...entry });
}

/** Two tabs opened at once each make a player. The first to be stored wins. */
export const lostToAnotherTab = () => !account.offered && stored.get("token") !== null;

/** @param {Wire.Welcome} welcome */
export function signIn(welcome) {
  const { player, token, link, local_only: localOnly } = welcome;
  if (account.carried) notify(say("carry.done", { name: player }));
  stored.set("token", token);
  Object.assign(account, { token, offered: token, carried: null, barrier: null, refusal: "" });
  Object.assign(account, { player, remember: welcome.remember, link, localOnly });
}

/** @param {NonNullable<typeof account.barrier>} barrier */
function shutOut(barrier) {
  Object.assign(account, { barrier, recheckAt: deadlineIn(BAN_RECHECK_SECONDS) });
  disconnect();
}

/** Unless another tab has already put a new one in its place. @param {string | null} token */
function forgetPlayer(token) {
  if (stored.get("token") !== token) return;
  for (const key of ["token", "name", "fight", "fought"]) stored.set(key, null);
}

/** @param {Wire.Error} error */
export function helloRefused(error) {
  const { code } = error;
  if (code === "bad_token" && account.carried) {
    account.carried = null;
    report(say("carry.dead"));
    disconnect();
  } else if (code === "bad_token") {
    forgetPlayer(account.offered);
    report(say("account.unknown"));
    disconnect();
  } else if (code === "bad_password") {
    askForPassword();
  } else if (code === "banned") {
    Object.assign(account, { carried: null, player: null });
    shutOut("banned");
  } else {
    account.refusal = whyFailed(error);
    retryLater();
  }
}

/** @type {Handlers} */
export const handlers = {
  account({ player, remember }) {
    Object.assign(account, { player, remember });
    refreshAnswers();
  },

  signed_out({ reason }) {
    if (reason !== "banned") forgetPlayer(account.token);
    account.player = null;
    shutOut(reason);
  },
};

// Who this browser plays as, and how it signs in.

import { stored } from "../device/storage.js";
import { connect, disconnect, retryLater, send } from "../wire/connection.js";
import { say } from "../words/words.js";
import { forgetAnswers, whyFailed } from "./answers.js";
import { ask } from "./asking.js";
import { notify } from "./notices.js";
import { go } from "./route.js";
import { state } from "./state.js";

/** @import * as Wire from "../wire/protocol.js" */
/** @import {Handlers, Refusals} from "./asking.js" */

const { account } = state;

/** @param {string} name */
export function rename(name) {
  account.nameProblem = "";
  if (name !== account.player?.name) ask({ type: "rename", name });
}

export function makeBotsForget() {
  state.wishes.forget = ask({ type: "forget" });
}

/** @param {string} password */
export function tryPassword(password) {
  stored.set("password", password);
  account.refusal = "";
  connect();
}

export function startAfresh() {
  go("");
  connect();
}

/** @param {string} token */
export function adopt(token) {
  account.carried = token;
  connect();
  go("", { replace: true });
}

/** Each way replaces the address, so the token stays out of sight and out of Back. */
export function followSignInLink() {
  const { page, id: token } = state.route;
  if (page !== "carry" || !token) return;
  const own = stored.get("token");
  if (!own || own === token) return adopt(token);
  go("carry", { replace: true });
  state.visit.signInToken = token;
}

/** Another tab may have signed in as someone else; a browser is one player. */
export function followOtherTabs() {
  const token = stored.get("token");
  if (token && token !== account.offered) connect();
}

export function hello() {
  account.offered = account.carried ?? stored.get("token");
  send({
    type: "hello",
    token: account.offered,
    name: stored.get("name"),
    password: stored.get("password"),
    url: location.origin + location.pathname,
  });
}

/** Two tabs opened at once each make a player. The first to be stored wins. */
export const lostToAnotherTab = () => !account.offered && stored.get("token") !== null;

/** @param {Wire.Welcome} welcome */
export function signIn(welcome) {
  const { player, token, link, local_only: localOnly } = welcome;
  if (account.carried) notify(say("carry.done", { name: player }));
  stored.set("token", token);
  Object.assign(account, { token, offered: token, carried: null, barrier: null, refusal: "" });
  Object.assign(account, { link, localOnly });
  update(welcome);
}

/** @param {Omit<Wire.Account, "type">} message */
function update({ player, remember }) {
  Object.assign(account, { player, remember, nameProblem: "" });
  stored.set("name", player.name);
  forgetAnswers();
}

/** @param {NonNullable<typeof account.barrier>} barrier */
function shutOut(barrier) {
  account.barrier = barrier;
  disconnect();
}

/** @param {Wire.Error} error */
export function helloRefused(error) {
  const { code } = error;
  if (code === "bad_token" && account.carried) {
    account.carried = null;
    notify(say("carry.dead"));
    hello();
  } else if (code === "bad_token") {
    if (stored.get("token") === account.offered) stored.set("token", null);
    notify(say("account.unknown"));
    hello();
  } else if (code === "bad_name" || code === "name_taken") {
    stored.set("name", null);
    hello();
  } else if (code === "bad_password") {
    account.refusal = stored.get("password") ? say("gate.wrong_password") : "";
    stored.set("password", null);
    shutOut("password");
  } else if (code === "banned") {
    shutOut("banned");
  } else {
    account.refusal = whyFailed(error);
    retryLater();
  }
}

/** @type {Handlers} */
export const handlers = {
  account(message) {
    update(message);
    if (state.wishes.forget) notify(say("account.forgotten"));
    state.wishes.forget = false;
  },

  signed_out({ reason }) {
    if (reason !== "banned" && stored.get("token") === account.token) {
      for (const key of ["token", "name", "fight"]) stored.set(key, null);
    }
    account.player = null;
    shutOut(reason);
  },
};

/** @type {Refusals} */
export const refusals = {
  rename(error) {
    account.nameProblem = whyFailed(error);
  },
};

// Who this browser plays as, and how it signs in.

import { stored } from "../device/storage.js";
import { notify } from "../shell/notices.js";
import { isolated } from "../shell/words.js";
import { connect, disconnect, on, retryLater, send } from "../wire/connection.js";

/** @import {Messages, Player} from "../wire/protocol.js" */

export const account = {
  /** @type {Player | null} */
  player: null,
  token: "",
  /** Whether the present socket has been welcomed. */
  online: false,
  remember: true,
  /** This lobby's address, as others can reach it. */
  link: "",
  localOnly: false,
  /** @type {"password" | Messages["signed_out"]["reason"] | null} What keeps the player out. */
  barrier: null,
  /** The server's words, when it turned the last `hello` away. */
  refusal: "",
  nameProblem: "",
};

/** @type {string | null} A token from another device. It replaces ours only once it has worked. */
let carried = null;
/** @type {string | null} */
let offered = null;

/** @param {{id: string | null}} who */
export const isMe = (who) => who.id !== null && who.id === account.player?.id;

/** Send what the player asked for, or say why not. @param {string} type */
export function ask(type, fields = {}) {
  const sent = account.online && send(type, fields);
  if (!sent) notify("Not connected just now. Try again in a moment.");
  return sent;
}

/** @param {string} name */
export function rename(name) {
  account.nameProblem = "";
  if (name !== account.player?.name) ask("rename", { name });
}

/** @param {string} password */
export function tryPassword(password) {
  stored.set("password", password);
  account.refusal = "";
  connect();
}

/** @param {string} token */
export function adopt(token) {
  carried = token;
  connect();
}

/** Another tab may have signed in as someone else; a browser is one player. */
export function followOtherTabs() {
  const token = stored.get("token");
  if (token && token !== offered) connect();
}

function hello() {
  offered = carried ?? stored.get("token");
  send("hello", {
    token: offered,
    name: stored.get("name"),
    password: stored.get("password"),
    url: location.origin + location.pathname,
  });
}

/** @param {Messages["account"]} message */
function update({ player, remember }) {
  Object.assign(account, { player, remember, nameProblem: "" });
  stored.set("name", player.name);
}

/** @param {NonNullable<typeof account.barrier>} barrier */
function shutOut(barrier) {
  account.barrier = barrier;
  disconnect();
}

/** @param {Messages["error"]} error */
function helloRefused({ code, message }) {
  if (code === "bad_token" && carried) {
    carried = null;
    notify("That sign-in link no longer works. Make a new one on your other device.");
    hello();
  } else if (code === "bad_token") {
    if (stored.get("token") === offered) stored.set("token", null);
    notify("This lobby no longer knows you, so you are starting as a new player.");
    hello();
  } else if (code === "bad_name" || code === "name_taken") {
    stored.set("name", null);
    hello();
  } else if (code === "bad_password") {
    account.refusal = stored.get("password") ? "That is not this lobby’s password." : "";
    stored.set("password", null);
    shutOut("password");
  } else if (code === "banned") {
    shutOut("banned");
  } else {
    account.refusal = message;
    retryLater();
  }
}

on("opened", hello);

on("closed", () => {
  account.online = false;
});

on("welcome", (welcome) => {
  // Two tabs opened at once each made a player. The first to be stored wins.
  if (!offered && stored.get("token")) return connect();
  if (carried) notify(`This device now plays as ${isolated(welcome.player)}.`);
  carried = null;
  offered = welcome.token;
  stored.set("token", welcome.token);
  const { token, link, local_only: localOnly } = welcome;
  Object.assign(account, { token, link, localOnly, online: true, barrier: null, refusal: "" });
  update(welcome);
});

on("account", update);

on("signed_out", ({ reason }) => {
  if (reason !== "banned" && stored.get("token") === account.token) {
    for (const key of ["token", "name", "fight"]) stored.set(key, null);
  }
  account.player = null;
  shutOut(reason);
});

on("error", (error) => {
  if (error.request === "rename") account.nameProblem = error.message;
  else if (error.request === "hello" || !account.online) helloRefused(error);
});

// The challenges from and to this player.

import { announce } from "../device/announcer.js";
import { deadlineIn } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { liveFight } from "../fight/fights.js";
import { account, ask, isMe } from "../player/account.js";
import { notify } from "../shell/notices.js";
import { go, isAt, route } from "../shell/route.js";
import { formatText, isolated } from "../shell/words.js";
import { forgetAnswers } from "../wire/api.js";
import { on, send } from "../wire/connection.js";
import { chosenFormat } from "./format.js";

/** @import {Format, Messages} from "../wire/protocol.js" */
/** @typedef {Messages["challenge_opened"] & {deadline: number}} Outgoing */

export const challenges = {
  /** @type {Outgoing | null} The open or direct one. */
  waiting: null,
  /** @type {Outgoing | null} */
  invite: null,
  /** @type {Messages["challenged"][]} */
  incoming: [],
  /** @type {Messages["challenge_held"] | null} A friend took up the player's invite, and waits. */
  friendWaiting: null,
  /** @type {Messages["challenge_held"] | null} The player took up a friend's, and waits. */
  waitingForFriend: null,
};

let wantsInvite = false;
/** @type {string | null} */
let acceptAfterFight = null;

/** @param {{to?: string, bot?: string}} [whom] anyone, if left out @param {Format} [format] */
export function challenge(whom = {}, format = chosenFormat()) {
  if (ask("challenge", { ...whom, ...format }) && !whom.bot) go("");
}

/** A new invite would kill the link that may already be with a friend, so show that one. */
export function invite() {
  if (challenges.invite) go(`invite/${challenges.invite.challenge}`);
  else wantsInvite = ask("challenge", { invite: true, ...chosenFormat() });
}

/** @param {"accept" | "decline" | "cancel" | "skip_wait"} type @param {{challenge: string}} which */
export function answer(type, { challenge }) {
  if (!ask(type, { challenge })) return;
  if (type === "decline" || type === "cancel") drop(challenge);
  if (type === "skip_wait" && challenges.invite?.challenge === challenge) {
    challenges.invite.deadline = 0;
  }
}

/** @param {string | null} challenge to accept afterwards; a held invite starts by itself */
export function leaveFightFor(challenge) {
  acceptAfterFight = challenge;
  ask("resign", { fight: liveFight()?.id });
}

/** @param {string | null} id */
function drop(id) {
  for (const slot of /** @type {const} */ ([
    "waiting",
    "invite",
    "friendWaiting",
    "waitingForFriend",
  ])) {
    if (challenges[slot]?.challenge === id) challenges[slot] = null;
  }
  challenges.incoming = challenges.incoming.filter(({ challenge }) => challenge !== id);
}

/** @param {string} text */
function call(text) {
  play("call");
  announce(text);
}

on("welcome", ({ fight }) => {
  const { waiting, waitingForFriend: held } = challenges;
  Object.assign(challenges, { waiting: null, invite: null, incoming: [] });
  Object.assign(challenges, { friendWaiting: null, waitingForFriend: null });
  if (fight || !account.online) return;
  // A drop ends a hold or a search, but the player is still looking at it.
  if (held && route.page === "invite") send("accept", { challenge: held.challenge });
  else if (waiting?.kind === "open") send("challenge", waiting.format);
});

on("challenge_opened", (opened) => {
  const outgoing = { ...opened, deadline: deadlineIn(opened.seconds_left) };
  if (opened.kind !== "invite") {
    challenges.waiting = outgoing;
    announce(opened.to ? `Waiting for ${isolated(opened.to)}.` : "Looking for an opponent.");
    return;
  }
  challenges.invite = outgoing;
  if (wantsInvite) go(`invite/${opened.challenge}`);
  wantsInvite = false;
});

on("challenged", (offer) => {
  drop(offer.challenge);
  challenges.incoming.push(offer);
  const wish = offer.rematch ? "wants a rematch" : "challenges you";
  call(`${isolated(offer.by)} ${wish}, ${formatText(offer.format)}.`);
});

on("challenge_held", (hold) => {
  if (isMe(hold.by)) {
    challenges.friendWaiting = hold;
    call(`${isolated(hold.accepter)} took up your invite and is waiting.`);
  } else challenges.waitingForFriend = hold;
});

on("challenge_released", () => {
  const friend = challenges.friendWaiting?.accepter;
  if (friend) notify(`${isolated(friend)} stopped waiting. Your invite is still good.`);
  challenges.friendWaiting = null;
});

on("challenge_closed", ({ challenge, reason }) => {
  const { waiting, waitingForFriend: held } = challenges;
  if (waiting?.challenge === challenge && waiting.to && reason === "declined") {
    notify(`${isolated(waiting.to)} declined.`);
  }
  if (held?.challenge === challenge || isAt("invite", challenge)) forgetAnswers();
  drop(challenge);
});

on("fight_joined", ({ fight, challenge }) => {
  if (fight !== liveFight()?.id) return;
  if (challenge) drop(challenge);
  challenges.waiting = challenges.waitingForFriend = null;
});

on("fight_ended", () => {
  if (liveFight() || !acceptAfterFight) return;
  send("accept", { challenge: acceptAfterFight });
  acceptAfterFight = null;
});

on("error", ({ request, code }) => {
  if (request === "accept" && code === "not_found") forgetAnswers();
});

// The challenges from and to this player.

import { announce } from "../device/announcer.js";
import { deadlineIn } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { send } from "../wire/connection.js";
import { inFormat, say } from "../words/words.js";
import { forgetAnswers, whyFailed } from "./answers.js";
import { ask } from "./asking.js";
import { chosenFormat } from "./format.js";
import { notify } from "./notices.js";
import { go, isAt } from "./route.js";
import { isMe, state } from "./state.js";

/** @import {Challenged, Format} from "../wire/protocol.js" */
/** @import {Handlers, Refusals} from "./asking.js" */

const SLOTS = /** @type {const} */ (["waiting", "invite", "friendWaiting", "waitingForFriend"]);

/** @param {{to?: string, bot?: string}} [whom] anyone, if left out @param {Format} [format] */
export function challenge(whom = {}, format = chosenFormat()) {
  if (ask({ type: "challenge", ...whom, ...format }) && !whom.bot) go("");
}

/** A new invite would kill the link that may already be with a friend, so show that one. */
export function invite() {
  const { invite } = state.challenges;
  if (invite) go(`invite/${invite.challenge}`);
  else state.wishes.invite = ask({ type: "challenge", invite: true, ...chosenFormat() });
}

/** @param {"accept" | "decline" | "cancel" | "skip_wait"} type @param {{challenge: string}} which */
export function answer(type, { challenge }) {
  if (!ask({ type, challenge })) return;
  if (type === "decline" || type === "cancel") drop(challenge);
  const { invite } = state.challenges;
  if (type === "skip_wait" && invite?.challenge === challenge) invite.deadline = 0;
}

/** @param {string | null} challenge to accept afterwards; a held invite starts by itself */
export function leaveFightFor(challenge) {
  state.wishes.acceptAfterFight = challenge;
  if (state.live) ask({ type: "resign", fight: state.live });
}

/** The player has entered a fight. @param {string | null} used the challenge that it used up */
export function stopWaiting(used) {
  drop(used);
  state.challenges.waiting = state.challenges.waitingForFriend = null;
}

/** The player's fight is over. */
export function acceptAsWished() {
  const challenge = state.wishes.acceptAfterFight;
  if (challenge) send({ type: "accept", challenge });
  state.wishes.acceptAfterFight = null;
}

/** @param {Challenged} offer */
export const offerSentence = ({ rematch, format, by }) =>
  inFormat(rematch ? "call.rematch" : "call.challenge", format, { name: by });

/** @param {string | null} id */
function drop(id) {
  const { challenges } = state;
  for (const slot of SLOTS) if (challenges[slot]?.challenge === id) challenges[slot] = null;
  challenges.incoming = challenges.incoming.filter(({ challenge }) => challenge !== id);
}

/** @param {string} text */
function call(text) {
  play("call");
  announce(text);
}

/** @type {Handlers} */
export const handlers = {
  challenge_opened(opened) {
    const outgoing = { ...opened, deadline: deadlineIn(opened.seconds_left) };
    if (opened.kind !== "invite") {
      state.challenges.waiting = outgoing;
      announce(opened.to ? say("wait.player", { name: opened.to }) : say("wait.anyone"));
      return;
    }
    state.challenges.invite = outgoing;
    if (state.wishes.invite) go(`invite/${opened.challenge}`);
    state.wishes.invite = false;
  },

  challenged(offer) {
    drop(offer.challenge);
    state.challenges.incoming.push(offer);
    call(say(...offerSentence(offer)));
  },

  challenge_held(hold) {
    if (isMe(hold.by)) {
      state.challenges.friendWaiting = hold;
      call(say("call.friend_came", { name: hold.accepter }));
    } else state.challenges.waitingForFriend = hold;
  },

  challenge_released() {
    const friend = state.challenges.friendWaiting?.accepter;
    if (friend) notify(say("call.friend_left", { name: friend }));
    state.challenges.friendWaiting = null;
  },

  challenge_closed({ challenge, reason }) {
    const { waiting, waitingForFriend: held } = state.challenges;
    if (waiting?.challenge === challenge && waiting.to && reason === "declined") {
      notify(say("wait.declined", { name: waiting.to }));
    }
    if (held?.challenge === challenge || isAt("invite", challenge)) forgetAnswers();
    drop(challenge);
  },
};

/** @type {Refusals} */
export const refusals = {
  accept(error) {
    if (error.code === "not_found") forgetAnswers();
    notify(whyFailed(error));
  },

  rematch(error) {
    // A second press of Rematch finds that the first has already worked.
    if (error.code !== "busy") notify(whyFailed(error));
  },
};

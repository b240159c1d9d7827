// The challenges from and to this player.

import { announce } from "../device/announcer.js";
import { deadlineIn } from "../device/redraw.js";
import { inFormat, say } from "../words/words.js";
import { forgetAnswers, refreshAnswers, whyFailed } from "./answers.js";
import { ask } from "./asking.js";
import { chosenFormat, isCasualChosen } from "./format.js";
import { saveName } from "./name.js";
import { call, notify, report } from "./notices.js";
import { go, isAt } from "./route.js";
import { isMe, liveFight, shownFight, state } from "./state.js";

/** @import {Challenged, Format} from "../wire/protocol.js" */
/** @import {Outgoing} from "./state.js" */
/** @import {Handlers, Refusals} from "./asking.js" */

const SLOTS = /** @type {const} */ (["waiting", "invite", "friendWaiting", "waitingForFriend"]);

/** As a request has them. @param {{format?: Format, casual?: boolean}} [like] the player's choice, where left out */
export const termsOf = ({ format = chosenFormat(), casual = isCasualChosen() } = {}) =>
  casual ? { ...format, rated: false } : format;

/** @param {{player?: string, bot?: string}} [whom] anyone, if left out @param {Format} [format] @param {boolean} [casual] */
export function challenge(whom = {}, format, casual) {
  const terms = termsOf({ format, casual: whom.bot ? false : casual });
  const showWait = () => !whom.bot && state.challenges.waiting && go("");
  saveName(() => ask({ type: "challenge", ...whom, ...terms }, (worked) => worked && showWait()));
}

/** A new invite would kill the link that may already be with a friend, so show that one. */
export function invite() {
  const show = () => state.challenges.invite && go(`invite/${state.challenges.invite.challenge}`);
  saveName(() => {
    if (state.challenges.invite) show();
    else ask({ type: "challenge", invite: true, ...termsOf() }, show);
  });
}

/** A fight against a built-in bot is stopped, but only as the new one starts. @param {{challenge: string}} which */
export function accept({ challenge }) {
  const leaving = liveFight()?.canBeLeft ? { leave_bot: true } : {};
  saveName(() => ask({ type: "accept", challenge, ...leaving }));
}

/** @param {"decline" | "cancel"} type @param {{challenge: string}} which */
export function withdraw(type, { challenge }) {
  ask({ type, challenge }, (worked) => {
    if (!worked) return;
    drop(challenge);
    if (type === "cancel" && isAt("invite", challenge)) go("", { replace: true });
  });
}

/** @param {Outgoing} waiting */
export function skipWait(waiting) {
  ask({ type: "skip_wait", challenge: waiting.challenge }, (worked) => {
    if (worked) waiting.deadline = 0;
  });
}

/** Whether it is from or for this player. @param {string} id */
export const isKnown = (id) =>
  [...SLOTS.map((slot) => state.challenges[slot]), ...state.challenges.incoming].some(
    (each) => each?.challenge === id,
  );

/** The player has entered a fight. @param {string | null} used the challenge that it used up */
export function stopWaiting(used) {
  drop(used);
  state.challenges.waiting = state.challenges.waitingForFriend = null;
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

/** A challenge may be told of again, and calls for attention only the first time. @type {Handlers} */
export const handlers = {
  challenge_opened(opened) {
    const outgoing = { ...opened, deadline: deadlineIn(opened.seconds_left) };
    if (opened.kind !== "invite" && !isKnown(opened.challenge)) {
      announce(opened.to ? say("wait.player", { name: opened.to }) : say("wait.anyone"));
    }
    state.challenges[opened.kind === "invite" ? "invite" : "waiting"] = outgoing;
  },

  challenged(offer) {
    if (isKnown(offer.challenge)) return;
    state.challenges.incoming.push(offer);
    call(say(...offerSentence(offer)) + (offer.casual ? ` · ${say("casual.label")}` : ""));
  },

  challenge_held(hold) {
    if (isMe(hold.by)) {
      const isNew = hold.accepter.id !== state.challenges.friendWaiting?.accepter.id;
      state.challenges.friendWaiting = hold;
      if (isNew) call(say("call.friend_came", { name: hold.accepter }));
    } else state.challenges.waitingForFriend = hold;
  },

  challenge_released() {
    const friend = state.challenges.friendWaiting?.accepter;
    if (friend) notify(say("call.friend_left", { name: friend }));
    state.challenges.friendWaiting = null;
  },

  challenge_closed({ challenge, reason, left }) {
    const { waiting, waitingForFriend: held } = state.challenges;
    if (waiting?.challenge === challenge && waiting.to && (left || reason === "declined")) {
      report(say(left ? "wait.left" : "wait.declined", { name: waiting.to }));
    }
    const isOwnDoing = reason === "declined" || state.asked.length > 0;
    if (isAt("invite", challenge)) forgetAnswers();
    else if (held?.challenge === challenge && !isOwnDoing) {
      report(say("wait.hold_over", { name: held.by }));
    }
    drop(challenge);
  },
};

/** @type {Refusals} */
export const refusals = {
  accept(error) {
    if (error.code === "not_found") forgetAnswers();
    notify(whyFailed(error));
  },

  play_daily(error) {
    refreshAnswers("daily");
    notify(whyFailed(error));
  },

  play_rung: unlessUnderWay,
  challenge: unlessUnderWay,
  rematch: unlessUnderWay,
  skip_wait: unlessUnderWay,
};

/** A second press finds that the first has already started the fight. @param {import("../wire/protocol.js").Error} error */
function unlessUnderWay(error) {
  if (error.key !== "refusal.busy" || (liveFight() && !shownFight())) notify(whyFailed(error));
}

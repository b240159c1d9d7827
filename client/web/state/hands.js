// Throwing ahead: the hand that the player is choosing, and what they do with those that are out.

import { announce } from "../device/announcer.js";
import { redraw } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { storedForTab } from "../device/storage.js";
import { say } from "../words/words.js";
import { fetchAnswer, refreshAnswers } from "./answers.js";
import { ask } from "./asking.js";
import { saveName } from "./name.js";
import { notify, report } from "./notices.js";
import { go, isAt } from "./route.js";
import { loadHands } from "./solo.js";
import { state } from "./state.js";

/** @import {Move} from "../wire/protocol.js" */
/** @import {Hands} from "../wire/routes.js" */
/** @import {Asked} from "./asking.js" */
/** @typedef {{length: number, moves: Move[]}} Draft */

export const HAND_LENGTHS = [1, 3, 5, 7, 9];

/** It lasts through a reload, and is forgotten once it is sent. @returns {Draft} */
export const draft = () => storedForTab.get("draft") ?? { length: 3, moves: [] };

/** @param {number} length @param {Move[]} moves */
function setDraft(length, moves) {
  // What is on its way can't be changed.
  if (!isSending()) storedForTab.set("draft", { length, moves: moves.slice(0, length) });
}

const isSending = () => state.asked.some(({ request }) => request.type === "leave_hand");

/** @param {number} length */
export const chooseHandLength = (length) => setDraft(length, draft().moves);

/** @param {Move} move */
export function addThrow(move) {
  const { length, moves } = draft();
  if (moves.length === length) return announce(say("ahead.full"));
  setDraft(length, [...moves, move]);
  announce(say("ahead.slot", { number: moves.length + 1, move: say(`thrown.${move}`) }));
  play("throw");
}

export function undoThrow() {
  const { length, moves } = draft();
  if (!moves.length) return;
  setDraft(length, moves.slice(0, -1));
  announce(say("ahead.slot.empty", { number: moves.length }));
}

/** @param {string} [back] the fight that it answers */
export function leaveHand(back) {
  const { length, moves } = draft();
  if (moves.length < length) return notify(say("ahead.more", { count: length - moves.length }));
  const known = loadHands().data?.left.map(({ challenge }) => challenge);
  saveName(() =>
    ask({ type: "leave_hand", moves, ...(back && { back }) }, (worked) => worked && showLeft(), {
      known,
    }),
  );
}

function showLeft() {
  storedForTab.set("draft", { length: draft().length, moves: [] });
  if (state.route.page === "ahead") go(`invite/${state.lastHand}`, { replace: true });
}

/** @param {"cancel" | "decline"} type @param {string} challenge */
export function dropHand(type, challenge) {
  /** @param {boolean} worked */
  const settled = (worked) => {
    refreshAnswers("hands");
    if (!worked) return;
    notify(say(`hands.done.${type}`));
    if (isAt("invite", challenge)) go("hands", { replace: true });
  };
  ask({ type, challenge }, settled, {});
}

/** @param {string} fight */
export const dismissResult = (fight) => ask({ type: "dismiss_hand", fight }, undefined, {});

/** Play it from its first round. A result that has been seen is no longer news. @param {string} fight */
export function replayResult(fight) {
  if (state.online) dismissResult(fight);
  go(`fight/${fight}`);
  state.visit.replayDue = 0;
}

/** The last connection never answered this, and only the list of hands can say what came of it. @param {Asked} asked */
export async function squareHand({ request, hand, settled }) {
  const { data } = await fetchAnswer("hands");
  const worked = data ? tookEffect(request, data, hand?.known) : null;
  if (worked === null) report(say("lost.hand"), { label: say("hands.title"), href: "#/hands" });
  else if (!worked)
    report(say(request.type === "leave_hand" ? "hands.lost.leave" : "hands.lost.other"));
  // A reload has lost `settled`.
  if (worked && request.type === "leave_hand") showLeft();
  else settled?.(worked === true);
  redraw();
}

/** Null if there is no telling. @param {Asked["request"]} request @param {Hands} hands @param {string[]} [known] */
function tookEffect(request, { left, waiting, played }, known) {
  if (request.type === "dismiss_hand") return played.every(({ fight }) => fight !== request.fight);
  if ("challenge" in request) {
    return [...left, ...waiting].every(({ challenge }) => challenge !== request.challenge);
  }
  if (!known) return null;
  state.lastHand = left.find(({ challenge }) => !known.includes(challenge))?.challenge ?? null;
  return state.lastHand !== null;
}

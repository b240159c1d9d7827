// A bot answers within milliseconds, so the second half of a double tap would land in the next
// round. Only a repeat of the same move has to wait; any other move goes at once.

import { isAhead } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { ask } from "./asking.js";
import { MOVES } from "./commentary.js";
import { unfold } from "./route.js";
import { shownFight, state } from "./state.js";

/** @import {Move} from "../wire/protocol.js" */
/** @import {Fight} from "./fight.js" */

const DOUBLE_TAP_MS = 350;
const LAST_THROW_MS = 700;

const { taps } = state;

/** @param {Fight} fight */
export const canThrow = (fight) => state.online && fight.awaitsThrow;

/** Whether a tap now would be the echo of the last, which may have been on "Play". @param {Move} move */
export const isResting = (move) =>
  isAhead(Math.max(taps.otherAt, move === taps.move ? taps.thrownAt : -Infinity) + DOUBLE_TAP_MS);

/** The result's buttons appear where the moves were, under a finger that may still be tapping. */
export const hasJustThrown = () => isAhead(taps.thrownAt + LAST_THROW_MS);

/** @param {Fight} fight @param {Move} move @param {Event} event */
export function throwMove(fight, move, { timeStamp, type }) {
  // By when the finger came down, not by when a busy page got round to it.
  const repeats = move === taps.move && timeStamp - taps.thrownAt < DOUBLE_TAP_MS;
  const echoes = type === "click" && timeStamp - taps.otherAt < DOUBLE_TAP_MS;
  if (!canThrow(fight) || repeats || echoes) return;
  if (!ask({ type: "throw", fight: fight.id, round: fight.round, move })) return;
  Object.assign(taps, { move, thrownAt: timeStamp });
  fight.threw(move);
  unfold(null);
  play("throw");
}

/** @param {MouseEvent} event */
export function noteTap({ timeStamp, detail }) {
  const fight = shownFight();
  if (detail && (!fight || fight.ending)) taps.otherAt = timeStamp;
}

/** @param {KeyboardEvent} event */
export function throwByKey(event) {
  const fight = shownFight();
  if (!fight || event.target instanceof HTMLInputElement) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat) {
    // A held Enter would press a move's button again and again.
    if (event.key === "Enter") event.preventDefault();
    return;
  }
  // On a keyboard without Latin letters, go by where the key is.
  const isLatin = /^[a-z]$/i.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
  const move = MOVES.find((name) => name[0] === letter);
  if (move) throwMove(fight, move, event);
}

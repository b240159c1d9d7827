// A bot answers within milliseconds, so the second half of a double tap would land in the next
// round. Only a repeat of the same move has to wait; any other move goes at once.

import { isAhead } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { account, ask } from "../player/account.js";
import { MOVES } from "./commentary.js";
import { shownFight } from "./fights.js";

/** @import {Move} from "../wire/protocol.js" */
/** @import {Fight} from "./fight.js" */

const DOUBLE_TAP_MS = 350;
const LAST_THROW_MS = 700;

/** @type {{move: Move | null, at: number}} */
let lastThrow = { move: null, at: -Infinity };
let lastOtherTap = -Infinity;

/** @param {Fight} fight */
export const canThrow = (fight) => account.online && fight.awaitsThrow;

/** Whether a tap now would be the echo of the last, which may have been on "Play". @param {Move} move */
export const isResting = (move) =>
  isAhead(
    Math.max(lastOtherTap, move === lastThrow.move ? lastThrow.at : -Infinity) + DOUBLE_TAP_MS,
  );

/** The result's buttons appear where the moves were, under a finger that may still be tapping. */
export const hasJustThrown = () => isAhead(lastThrow.at + LAST_THROW_MS);

/** @param {Fight} fight @param {Move} move @param {Event} event */
export function throwMove(fight, move, { timeStamp, type }) {
  // By when the finger came down, not by when a busy page got round to it.
  const repeats = move === lastThrow.move && timeStamp - lastThrow.at < DOUBLE_TAP_MS;
  const echoes = type === "click" && timeStamp - lastOtherTap < DOUBLE_TAP_MS;
  if (!canThrow(fight) || repeats || echoes) return;
  if (!ask("throw", { fight: fight.id, round: fight.round, move })) return;
  lastThrow = { move, at: timeStamp };
  fight.threw(move);
  fight.confirmingExit = false;
  play("throw");
}

/** @param {MouseEvent} event */
export function noteTap({ timeStamp, detail }) {
  const fight = shownFight();
  if (detail && (!fight || fight.ending)) lastOtherTap = timeStamp;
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

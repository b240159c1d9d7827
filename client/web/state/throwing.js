// Every press of a move counts once: in this round or, if that has its throw, in the next.

import { isAhead } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { send } from "../wire/connection.js";
import { say } from "../words/words.js";
import { canAsk } from "./asking.js";
import { MOVES } from "./commentary.js";
import { isBuiltIn } from "./fight.js";
import { dismissReports, report } from "./notices.js";
import { unfold } from "./route.js";
import { liveFight, shownFight, state } from "./state.js";

/** @import {Move} from "../wire/protocol.js" */
/** @import {Fight} from "./fight.js" */

const DOUBLE_TAP_MS = 350;
const SEAL_WAIT_MS = 500;

/** @param {Fight} fight */
export const isReceiptLate = (fight) =>
  fight.awaitsReceipt && !isAhead(fight.thrownAt + SEAL_WAIT_MS);

/** Whether a tap now would be the echo of the last. @param {Move} move */
export const isResting = (move) =>
  move === state.lastTap.move && isAhead(state.lastTap.at + DOUBLE_TAP_MS);

/** A round may end within milliseconds, so half of a double tap would land in the next. @param {Move} move @param {Event} event */
export function tapMove(move, { timeStamp }) {
  // By when the finger came down, not by when a busy page got round to it.
  if (move === state.lastTap.move && timeStamp - state.lastTap.at < DOUBLE_TAP_MS) return;
  state.lastTap = { move, at: timeStamp };
  choose(move);
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const fight = shownFight();
  if (event.key === "Escape") {
    unfold(null);
    if (fight) takeBack(fight);
  }
  if (!fight && !state.visit.keys && state.route.page !== "party") return;
  if (event.target instanceof HTMLInputElement && !/range|radio/.test(event.target.type)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat) {
    // A held Enter would press a move's button again and again.
    if (event.key === "Enter") event.preventDefault();
    return;
  }
  if (event.key === "Backspace") state.visit.keys?.undo();
  // On a keyboard without Latin letters, go by where the key is.
  const isLatin = /^[a-z]$/i.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
  const move = MOVES.find((name) => name[0] === letter);
  if (move) choose(move);
}

/** @param {Move} move */
function choose(move) {
  const fight = shownFight();
  if (state.visit.keys) return state.visit.keys.move(move);
  if (!fight) return state.partying?.throwInShowdown(move);
  if (fight !== liveFight() || !canAsk()) return;
  unfold(null);
  dismissReports();
  if (fight.awaitsThrow && !fight.held.length) throwNow(fight, move);
  // While a person thinks, a second press is a change of mind. Otherwise it is the next throw.
  else if (!fight.opponent.bot && !fight.hand) fight.held = [move];
  else fight.held.push(move);
}

/** @param {Fight} fight @param {Move} move */
function throwNow(fight, move) {
  if (!send({ type: "throw", fight: fight.id, round: fight.round, move })) return;
  fight.audit.threw(move);
  fight.thrownAt = performance.now();
  play("throw");
}

/** @param {Fight} fight */
export function takeBack(fight) {
  fight.held = [];
}

/** A held throw lets a bot's seal come first, so that it proves as much as any other. */
export function followHeldThrows() {
  const fight = liveFight();
  if (!fight?.awaitsThrow || !fight.held.length) return;
  const isSealDue =
    (isBuiltIn(fight.opponent) || fight.hand) && !fight.witness.standing[fight.sides[1]];
  if (isSealDue && isAhead(fight.openedAt + SEAL_WAIT_MS)) return;
  throwNow(fight, /** @type {Move} */ (fight.held.shift()));
}

/** For when it is no longer sure which round they would land in. @param {Fight} fight */
export function dropHeldThrows(fight) {
  if (fight.held.length) report(say("held.dropped", { count: fight.held.length }));
  takeBack(fight);
}

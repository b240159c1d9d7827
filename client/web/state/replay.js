// Stepping through the rounds of the finished fight on screen.

import { isAhead } from "../device/redraw.js";
import { shownFight, state } from "./state.js";

/** @import {Fight} from "./fight.js" */

const PACE_MS = { slowest: 1100, fastest: 150, whole: 30_000 };

export const isReplaying = () => state.visit.replayDue !== null;

export function pauseReplay() {
  state.visit.replayDue = null;
}

/** Show the next round, and go on from there. @param {Fight} fight */
export function stepReplay(fight) {
  const last = fight.history.length;
  const pace = Math.min(PACE_MS.slowest, Math.max(PACE_MS.fastest, PACE_MS.whole / last));
  fight.cursor = ((fight.cursor ?? last) % last) + 1;
  state.visit.replayDue = fight.cursor === last ? null : performance.now() + pace;
}

/** @param {Fight} fight @param {number} round */
export function seekReplay(fight, round) {
  pauseReplay();
  fight.cursor = round;
}

export function followReplay() {
  const { visit } = state;
  const fight = shownFight();
  while (fight?.history.length && visit.replayDue !== null && !isAhead(visit.replayDue))
    stepReplay(fight);
}

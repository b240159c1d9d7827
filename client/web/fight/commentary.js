// A fight in words, for the eye and for screen readers alike.

import { isolated } from "../shell/words.js";

/** @import {Emote, Messages, Move, Round} from "../wire/protocol.js" */
/** @import {Fight} from "./fight.js" */

/** @type {Move[]} */
export const MOVES = ["rock", "paper", "scissors"];

/** @type {Record<Emote, {sign: string, label: string}>} */
export const EMOTES = {
  wave: { sign: "👋", label: "Wave" },
  think: { sign: "🤔", label: "Hmm" },
  wow: { sign: "😮", label: "Wow" },
  laugh: { sign: "😂", label: "Laugh" },
  ouch: { sign: "😖", label: "Ouch" },
  gg: { sign: "🤝", label: "Good game" },
};

const WHY = {
  rock: "Rock blunts scissors",
  paper: "Paper covers rock",
  scissors: "Scissors cut paper",
};

/** @param {Fight} fight @param {number} seat */
export const nameOf = (fight, seat) =>
  seat === fight.seat ? "You" : isolated(fight.fighters[seat]);

/** @param {Fight} fight @param {number} seat */
const wins = (fight, seat) => `${nameOf(fight, seat)} ${seat === fight.seat ? "win" : "wins"}`;

/** @param {Fight} fight */
export const scoreText = (fight) => fight.sides.map((seat) => fight.score[seat]).join("–");

/** @param {Round} round */
export function reasonOf({ moves, winner }) {
  const [left, right] = moves;
  if (!left || !right) return left || right ? "Out of time" : "Nobody threw";
  return winner === null ? `Both threw ${left}` : WHY[winner ? right : left];
}

/** @param {Fight} fight @param {Round} round */
export const outcomeOf = (fight, { round, winner }) =>
  winner === null ? `Round ${round} is a tie` : `${wins(fight, winner)} round ${round}`;

/** @param {Fight} fight @param {Round} round */
export function throwsOf(fight, { moves }) {
  /** @param {number} seat */
  const did = (seat) => `${nameOf(fight, seat)} ${moves[seat] ? `threw ${moves[seat]}` : "missed"}`;
  return fight.sides.map(did).join(", ");
}

/** @param {Fight} fight @param {Messages["fight_ended"]} ending */
export function resultOf(fight, { winner, reason, stopped }) {
  const score = scoreText(fight);
  if (stopped) return { title: `Stopped at ${score}`, detail: "It counts as no win and no loss." };
  if (reason === "abandoned") {
    return { title: "Abandoned", detail: `Nobody was throwing, at ${score}.` };
  }
  if (winner === null) return { title: "A draw", detail: `It ends level at ${score}.` };
  const loser = nameOf(fight, 1 - winner);
  const detail = {
    finished: `Final score ${score}.`,
    resigned: `${loser} resigned at ${score}.`,
    timeout: `${loser} missed the clock twice in a row.`,
  }[reason];
  return { title: `${wins(fight, winner)}${winner === fight.seat ? "!" : ""}`, detail };
}

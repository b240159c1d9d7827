// A fight in words, for the eye and for screen readers alike.

import { scoreText } from "../words/figures.js";
import { say } from "../words/words.js";

/** @import {Emote, FightEnded, Move} from "../wire/protocol.js" */
/** @import {Args, Stem} from "../words/words.js" */
/** @import {Fight} from "./fight.js" */
/** @import {Round} from "./witness.js" */

/** @typedef {{title: string, detail: string, tune: "victory" | "defeat" | "drew"}} Result */

/** @type {Move[]} */
export const MOVES = ["rock", "paper", "scissors"];

/** @type {Record<Emote, string>} */
export const EMOTES = { wave: "👋", think: "🤔", wow: "😮", laugh: "😂", ouch: "😖", gg: "🤝" };

/**
 * A sentence with one wording for the player, and one that names anybody else.
 * @param {Fight} fight @param {number} seat @param {Stem<"you"> & Stem<"them">} stem @param {Args} [args]
 */
export const about = (fight, seat, stem, args) =>
  seat === fight.seat
    ? say(`${stem}.you`, args)
    : say(`${stem}.them`, { ...args, name: fight.fighters[seat] });

/** @param {Fight} fight */
export const scoreOf = (fight) => scoreText(fight.sides.map((seat) => fight.score[seat]));

/** @param {Round} round */
export function reasonOf({ moves: [left, right], winner }) {
  if (!left || !right) return say(left || right ? "round.late" : "round.empty");
  if (winner === null) return say("round.same", { move: say(`thrown.${left}`) });
  const move = winner ? right : left;
  return say(`round.why.${move}`);
}

/** @param {Fight} fight @param {Round} round */
export const outcomeOf = (fight, { round, winner }) =>
  winner === null ? say("round.tie", { round }) : about(fight, winner, "round.won", { round });

/** @param {Fight} fight @param {Round} round */
export function throwsOf(fight, { moves }) {
  const [near, far] = fight.sides.map((seat) => (moves[seat] ? say(`thrown.${moves[seat]}`) : ""));
  const args = { near, far, other: fight.opponent };
  const [seat] = fight.sides;
  if (near) return about(fight, seat, far ? "round.threw.threw" : "round.threw.missed", args);
  return about(fight, seat, far ? "round.missed.threw" : "round.missed.missed", args);
}

/** @param {Fight} fight @param {Round} round */
export const summaryOf = (fight, round) =>
  say("round.summary", { outcome: outcomeOf(fight, round), throws: throwsOf(fight, round) });

/** @param {Fight} fight @param {Round} round */
export const spoken = (fight, round) =>
  say("round.spoken", {
    throws: throwsOf(fight, round),
    reason: reasonOf(round),
    outcome: outcomeOf(fight, round),
    score: scoreOf(fight),
  });

/** @param {Fight} fight */
export const lastChance = (fight) =>
  say(fight.canStop ? "fight.last_chance.stop" : "fight.last_chance.lose");

/** @param {Fight} fight @param {FightEnded} ending @returns {Result} */
export function resultOf(fight, ending) {
  const { stopped, winner } = ending;
  const tune = stopped || winner === null ? "drew" : winner === fight.seat ? "victory" : "defeat";
  return { ...inWords(fight, ending), tune };
}

/** @param {Fight} fight @param {FightEnded} ending */
function inWords(fight, { winner, reason, stopped }) {
  const args = { score: scoreOf(fight) };
  if (stopped && fight.contest) {
    return { title: say("result.called_off"), detail: say("result.called_off.why", args) };
  }
  if (stopped) {
    const why = reason === "timeout" ? "result.stopped.timeout" : "result.stopped.why";
    return { title: say("result.stopped", args), detail: say(why) };
  }
  if (reason === "abandoned") {
    return { title: say("result.abandoned"), detail: say("result.abandoned.why", args) };
  }
  if (winner === null) return { title: say("result.draw"), detail: say("result.draw.why", args) };
  const title = about(fight, winner, "result.won");
  if (reason === "finished") return { title, detail: say("result.finished", args) };
  const loser = 1 - winner;
  if (reason === "timeout") return { title, detail: about(fight, loser, "result.timeout") };
  const [own, other] = [fight.score[loser], fight.score[winner]];
  const stem =
    own === other
      ? "result.resigned"
      : own > other
        ? "result.resigned.ahead"
        : "result.resigned.behind";
  return { title, detail: about(fight, loser, stem, { score: scoreText([own, other]) }) };
}

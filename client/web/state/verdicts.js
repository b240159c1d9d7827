// How the daily bot's and the ladder's fights come out, which is not by who won.

import { signed } from "../words/figures.js";
import { loadWords, say } from "../words/words.js";
import { fetchAnswer } from "./answers.js";
import { scoreOf } from "./commentary.js";
import { loadLadder, roundsIn } from "./solo.js";

/** @import {Ladder, Rung} from "../wire/routes.js" */
/** @import {Result} from "./commentary.js" */
/** @import {Fight} from "./fight.js" */

/** @param {Fight} fight @param {number} [upTo] a round */
export const leadIn = ({ history, sides, score }, upTo) =>
  upTo === undefined
    ? score[sides[0]] - score[sides[1]]
    : history
        .slice(0, upTo)
        .reduce(
          (lead, { winner }) => lead + (winner === null ? 0 : winner === sides[0] ? 1 : -1),
          0,
        );

/** @param {Fight} fight @param {Ladder} [ladder] */
export const rungOf = (fight, ladder) =>
  ladder?.rungs.find(({ bot }) => bot === fight.opponent.name);

/** A match that was cut short is told like any other. @param {Fight} fight @param {Rung} rung @returns {Partial<Result>} */
export function rungResult(fight, { pass_mark: mark }) {
  if (fight.ending?.reason !== "finished") return {};
  const lead = leadIn(fight);
  const args = { score: scoreOf(fight), lead: signed(lead), mark: signed(mark) };
  return {
    title: say(lead >= mark ? "rung.passed" : "rung.failed"),
    detail: say("rung.result", args),
    tune: lead >= mark ? "victory" : "defeat",
  };
}

/** A try has only a score, so none is a defeat. @param {Fight} fight @returns {Result} */
export function dailyResult(fight) {
  const [won, count] = [fight.score[fight.sides[0]], roundsIn(fight)];
  const title = say("daily.score", { score: won, count });
  return { title, detail: "", tune: won * 2 > count ? "victory" : "drew" };
}

/** For wherever the player is when it ends. @param {Fight} fight @returns {Promise<Partial<Result>>} */
export async function soloResult(fight) {
  await loadWords(".solo");
  if (fight.daily) return dailyResult(fight);
  const rung = rungOf(fight, loadLadder().data ?? (await fetchAnswer("ladder")).data);
  return rung ? rungResult(fight, rung) : { tune: "drew" };
}

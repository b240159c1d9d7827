// A contest in words.

import { secondsUntil } from "../../device/redraw.js";
import { say } from "../../words/words.js";
import { isMe } from "../state.js";

/** @import {PastContest, ShownContest} from "../../wire/protocol.js" */
/** @import {Args, Key} from "../../words/words.js" */
/** @import {Party} from "./party.js" */
/** @typedef {[Key, Args]} Sentence */

const LAST_STAGES = /** @type {const} */ (["final", "semi", "quarter"]);

/** To a player, a showdown that looks for a loser is a game of its own. @param {Pick<PastContest, "kind" | "goal">} contest */
export const gameOf = ({ kind, goal }) => (goal === "loser" ? "pays" : kind);

/** @param {Pick<PastContest, "kind" | "goal">} contest */
export const gameName = (contest) => say(`game.name.${gameOf(contest)}`);

/** @param {ShownContest} contest */
export function stageName({ kind, stages, stage: current }, stage = current) {
  if (stages === null) return say("stage.round", { stage });
  const last = kind === "knockout" && LAST_STAGES[stages - stage];
  return last ? say(`stage.last.${last}`) : say("stage.numbered", { stage, stages });
}

/** @param {ShownContest} contest */
export const contestLabel = (contest) =>
  contest.finished
    ? gameName(contest)
    : say("stage.label", { game: gameName(contest), stage: stageName(contest) });

/** How it ended, for everyone. @param {ShownContest} contest @returns {Sentence} */
export function verdictOf({ called_off: isCalledOff, chosen, goal }) {
  if (isCalledOff) return ["verdict.called_off", {}];
  if (chosen.length > 1) return ["verdict.shared", {}];
  const [name] = chosen;
  if (!name) return [`verdict.nobody.${goal}`, {}];
  return isMe(name) ? [`verdict.you.${goal}`, {}] : [`verdict.them.${goal}`, { name }];
}

/** What happens next to this member. @param {Party} party @returns {Sentence} */
export function whatIsNext(party) {
  const { own, contest, ownTurnAt } = party;
  if (!contest && !own) return [party.isHosted ? "next.gather" : "next.joined", {}];
  const isInStep = own && own.contest === contest?.contest;
  if (contest?.finished && (isInStep || !own)) return verdictOf(contest);
  if (!own || (own.status === "over" && !isInStep)) return ["next.starting", {}];
  const { status, opponent: name, stage } = own;
  const seconds = secondsUntil(ownTurnAt ?? 0);
  if (status === "out" && contest?.goal === "loser") return ["next.safe", {}];
  if (status !== "next" && status !== "fighting") return [`next.status.${status}`, {}];
  if (name) return [seconds ? "next.fight.in" : "next.fight", { name, seconds }];
  if (party.awaitsThrow) return ["next.throw", {}];
  const move = own.move ?? party.round?.sent;
  if (move) return [own.move ? "next.threw" : "next.sending", { move: say(`thrown.${move}`) }];
  return [seconds ? "next.round.in" : "next.round", { stage, seconds }];
}

// What a member can ask of their party.

import { redraw } from "../../device/redraw.js";
import { saveFile } from "../../device/sharing.js";
import { play } from "../../device/sound.js";
import { stored } from "../../device/storage.js";
import { send, whenAnswered } from "../../wire/connection.js";
import { fetchAnswer, forgetAnswers, refreshAnswers, whyFailed } from "../answers.js";
import { ask, canAsk } from "../asking.js";
import { saveName } from "../name.js";
import { dismissNotices, notify } from "../notices.js";
import { go, unfold } from "../route.js";
import { state } from "../state.js";
import { gameOf } from "./commentary.js";
import { shownParty } from "./party.js";

/** @import {Move, PastContest} from "../../wire/protocol.js" */
/** @import {Wish} from "../asking.js" */
/** @import {Party} from "./party.js" */

export const GAMES = /** @type {const} */ (["knockout", "league", "showdown", "pays"]);
export const OPTIONS = {
  first_to: { usual: 2, least: 1, most: 50 },
  clock: { usual: 15, least: 1, most: 600 },
  pause: { usual: 5, least: 0, most: 600 },
};

export function openParty() {
  const known = new Set(state.parties.keys());
  const show = () => {
    const code = [...state.parties.keys()].find((each) => !known.has(each));
    if (code) go(`party/${code}`);
  };
  saveName(() => ask({ type: "open_party" }, show));
}

/** @param {string} party */
export function joinParty(party) {
  // An earlier refusal, as by a locked door, must not outlast this answer.
  dismissNotices(({ until }) => until !== null);
  saveName(() => ask({ type: "join_party", party }, (worked) => worked || forgetAnswers()));
}

/** For what was asked from an open question, or changes the members. @param {Wish} request */
export const askAndFold = (request) =>
  ask(request, () => {
    unfold(null);
    refreshAnswers();
  });

/** @returns {typeof GAMES[number]} */
export const chosenGame = () =>
  GAMES.find((game) => game === stored.get("contest.game")) ?? "knockout";

/** @param {keyof typeof OPTIONS} option */
export function chosenOption(option) {
  const { usual, least, most } = OPTIONS[option];
  const value = stored.get(`contest.${option}`);
  return Number.isFinite(value) ? Math.min(most, Math.max(least, Math.round(value))) : usual;
}

export const sitsOut = () => stored.get("contest.sit_out") === true;

/** The host's choices are kept for their next contest. @param {"game" | "sit_out" | keyof typeof OPTIONS} what @param {unknown} value */
export const choose = (what, value) => stored.set(`contest.${what}`, value);

/** @param {Party} party */
export function startContest({ code }) {
  const game = chosenGame();
  /** @type {Wish} */
  const request = {
    type: "start_contest",
    party: code,
    ...(game === "pays" ? { kind: "showdown", goal: "loser" } : { kind: game }),
    first_to: chosenOption("first_to"),
    clock: chosenOption("clock"),
    pause: chosenOption("pause"),
    sit_out: sitsOut(),
  };
  ask(request, (worked) => worked && scrollTo(0, 0));
}

/** Nothing is held for a later round: the player may not be in it. @param {Move} move */
export function throwInShowdown(move) {
  const party = shownParty();
  if (!party?.awaitsThrow || !party.round || !party.own || !canAsk()) {
    // It threw nothing, so a tap just after it, when the round has opened, is no echo.
    state.lastTap.at = -Infinity;
    return;
  }
  const { round, own } = party;
  round.sent = move;
  send({ type: "throw", fight: own.contest, round: round.number, move });
  play("throw");
  whenAnswered(() => {
    round.sent = null;
    redraw();
  });
}

/** A plain link could not carry a private lobby's password. @param {Omit<PastContest, "chosen">} contest */
export async function saveResults(contest) {
  const { data, failure } = await fetchAnswer(`contests/${contest.contest}/results.csv`);
  if (failure) notify(whyFailed(failure));
  else saveFile(`throwdown-${gameOf(contest)}-${contest.contest.slice(0, 6)}.csv`, data);
}

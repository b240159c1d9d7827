// What the HTTP routes say, fetched when a screen first wants it.

import { deadlineIn, isAhead, redraw } from "../device/redraw.js";
import { stored } from "../device/storage.js";
import { get } from "../wire/api.js";
import { say, served } from "../words/words.js";
import { state } from "./state.js";

/** @import {Answer, Failure} from "../wire/api.js" */

const FRESH_SECONDS = 15;

/** @param {string} path */
export const fetchAnswer = (path, token = state.account.token) =>
  get(path, token, stored.get("password"));

/**
 * For views. An answer stays on show while a newer one is fetched, so nothing vanishes under a finger.
 * @param {string} path
 * @param {{changes?: boolean, lasts?: (data: any) => number}} [options] whether others can change it, or for how many seconds it holds
 * @returns {Answer<any>}
 */
export function load(
  path,
  { changes = true, lasts = () => (changes ? FRESH_SECONDS : Infinity) } = {},
) {
  const { answers } = state.visit;
  const { answer, freshUntil } = answers.get(path) ?? { answer: {}, freshUntil: 0 };
  if (!state.online || document.hidden || isAhead(freshUntil)) return answer;
  const entry = { answer, freshUntil: Infinity };
  answers.set(path, entry);
  fetchAnswer(path).then((latest) => {
    if (latest.data || !answer.data || latest.failure?.status === 404) entry.answer = latest;
    if (entry.answer.data && entry.freshUntil) {
      entry.freshUntil = deadlineIn(latest.data ? lasts(latest.data) : FRESH_SECONDS);
    }
    redraw();
  });
  return answer;
}

/** @param {string} start of the paths to ask for again */
export function refreshAnswers(start = "") {
  for (const [path, entry] of state.visit.answers) if (path.startsWith(start)) entry.freshUntil = 0;
}

/** For an answer that is known to be wrong by now. */
export const forgetAnswers = () => state.visit.answers.clear();

/** Why a request or a route was refused. @param {Pick<Failure, "message" | "key" | "args">} failure */
export const whyFailed = (failure) =>
  failure.message ? served(failure.message, failure) : say("load.unreachable");

// What the HTTP routes say, fetched when a screen first wants it.

import { redraw } from "../device/redraw.js";
import { stored } from "../device/storage.js";
import { get } from "../wire/api.js";
import { say, served } from "../words/words.js";
import { state } from "./state.js";

/** @import {Answer, Failure} from "../wire/api.js" */

/** @param {string} path */
export const fetchAnswer = (path) => get(path, state.account.token, stored.get("password"));

/** For views: asks once, and redraws when the answer is in. @param {string} path @returns {Answer<any>} */
export function load(path) {
  const known = state.answers.get(path);
  if (known) return known;
  const answer = {};
  if (state.online) {
    state.answers.set(path, answer);
    fetchAnswer(path).then((result) => {
      Object.assign(answer, result);
      redraw();
    });
  }
  return answer;
}

/** The roster is kept, since it never changes while a server runs. */
export function forgetAnswers() {
  for (const [path, { data }] of state.answers) {
    if (path !== "bots" || !data) state.answers.delete(path);
  }
}

/** Why a request or a route was refused. @param {Omit<Failure, "status" | "key"> & {key?: string | null}} failure */
export const whyFailed = (failure) =>
  failure.message ? served(failure.message, failure) : say("load.unreachable");

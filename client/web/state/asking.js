// What the player asks for is not shown as done until the server has answered.

import { deadlineIn, isAhead, redraw } from "../device/redraw.js";
import { send, whenAnswered } from "../wire/connection.js";
import { say } from "../words/words.js";
import { dismissReports, notify } from "./notices.js";
import { state } from "./state.js";

/** @import {Message, Request, Error as Refusal} from "../wire/protocol.js" */

/**
 * What a feature does about each type of message, and about the refusal of each type of request.
 * @typedef {{[Each in Message as Each["type"]]?: (message: Each) => void}} Handlers
 * @typedef {{[Type in Request["type"]]?: (error: Refusal) => void}} Refusals
 */
/**
 * The rest are the page's own business, or have a receipt of their own, as a throw has.
 * @typedef {"hello" | "throw" | "watch" | "unwatch" | "watch_lobby" | "watch_party" | "presence" | "draw_qr" | "ping"} Unasked
 * @typedef {Exclude<Request, {type: Unasked}>} Wish
 * @typedef {{request: Wish, slowAt: number, refused?: boolean, settled?: (worked: boolean) => void, hand?: {known?: string[]}}} Asked
 */

const SLOW_SECONDS = 0.5;

export const isAnswerSlow = () =>
  state.online && state.asked.some(({ slowAt }) => !isAhead(slowAt));

/** Says so if not. */
export function canAsk() {
  if (!state.online) notify(say("line.not_sent"));
  return state.online;
}

/**
 * Asking again for what is still unanswered, as a double tap does, sends nothing more.
 * @param {Wish} request @param {Asked["settled"]} [settled] called once it is known whether it worked
 * @param {Asked["hand"]} [hand] set if it is about a hand; `known` are those that were out before
 */
export function ask(request, settled, hand) {
  if (!canAsk()) return settled?.(false);
  const last = state.asked.at(-1);
  if (last && JSON.stringify(last.request) === JSON.stringify(request)) {
    const earlier = last.settled;
    last.settled = (worked) => [earlier, settled].map((each) => each?.(worked));
    return;
  }
  /** @type {Asked} */
  const asked = { request, settled, hand, slowAt: deadlineIn(SLOW_SECONDS) };
  state.asked.push(asked);
  state.lingerUntil = 0;
  dismissReports();
  send(request);
  whenAnswered(() => {
    state.asked.shift();
    asked.settled?.(!asked.refused);
    redraw();
  });
}

/** @param {Refusal} error */
export function noteRefusal(error) {
  const asked = state.asked.find((each) => each.request.type === error.request && !each.refused);
  if (asked) asked.refused = true;
}

import { announce } from "../device/announcer.js";
import { notifyIfAway } from "../device/notifications.js";
import { deadlineIn, isAhead, redraw } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { state } from "./state.js";

/** @import {Notice} from "./state.js" */

const SECONDS_SHOWN = 7;

/** @param {Notice} notice */
function add(notice) {
  state.notices = [...state.notices.filter(({ text }) => text !== notice.text), notice];
  announce(notice.text);
  redraw();
}

/** Tell the player something in passing. @param {string} text */
export const notify = (text) => add({ text, until: deadlineIn(SECONDS_SHOWN) });

/** Tell them what they must not miss: it stays until they dismiss it or move on. @param {string} text @param {Notice["link"]} [link] */
export const report = (text, link) => add({ text, link, until: null });

/** Somebody wants the player, wherever they are looking. @param {string} text */
export function call(text) {
  play("call");
  announce(text);
  notifyIfAway(text);
}

export const currentNotices = () =>
  state.notices.filter(({ until }) => until === null || isAhead(until));

/** The player has moved on, so they have seen what was reported. */
export const dismissReports = () => dismissNotices(({ until, link }) => until === null && !link);

/** @param {(notice: Notice) => boolean} isDone */
export function dismissNotices(isDone) {
  state.notices = state.notices.filter((notice) => !isDone(notice));
}

import { announce } from "../device/announcer.js";
import { deadlineIn, isAhead, redraw } from "../device/redraw.js";
import { state } from "./state.js";

const SECONDS_SHOWN = 7;

/** Tell the player something in passing. @param {string} text @param {import("./state.js").Notice["link"]} [link] */
export function notify(text, link) {
  state.notice = { text, link, until: deadlineIn(SECONDS_SHOWN) };
  announce(text);
  redraw();
}

/** One with a link stays until it is dismissed. */
export function currentNotice() {
  const { notice } = state;
  return notice && (notice.link || isAhead(notice.until)) ? notice : null;
}

export function dismissNotice() {
  state.notice = null;
}

import { announce } from "../device/announcer.js";
import { deadlineIn, isAhead, redraw } from "../device/redraw.js";

const SECONDS_SHOWN = 7;

/** @typedef {{text: string, until: number, link?: {label: string, href: string}}} Notice */
/** @type {Notice | null} */
let notice = null;

/** Tell the player something in passing. @param {string} text @param {Notice["link"]} [link] */
export function notify(text, link) {
  notice = { text, link, until: deadlineIn(SECONDS_SHOWN) };
  announce(text);
  redraw();
}

/** One with a link stays until it is dismissed. */
export const currentNotice = () =>
  notice && (notice.link || isAhead(notice.until)) ? notice : null;

export function dismissNotice() {
  notice = null;
}

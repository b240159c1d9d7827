// What the screens of someone alone share.

import { h } from "../../device/dom.js";
import { navLink } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

const TABS = /** @type {const} */ (["daily", "ladder", "bots"]);

/** @param {typeof TABS[number]} current */
export const soloTabs = (current) =>
  h(
    "nav.tabs",
    { "aria-label": say("solo.tabs") },
    TABS.map((page) => navLink(page, current, say(`solo.tab.${page}`))),
  );

/** @param {number} level @param {number} most */
export const difficultyBars = (level, most) =>
  h(
    "span.difficulty",
    { role: "img", "aria-label": say("roster.difficulty", { level, most }) },
    Array.from({ length: most }, (_, index) => h("i", { class: index < level && "on" })),
  );

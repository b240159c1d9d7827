import { h } from "../device/dom.js";
import { say } from "../words/words.js";
import { navLink } from "./parts.js";

const TABS = /** @type {const} */ (["you", "tells", "settings"]);

/** The ways between the player's own screens. @param {typeof TABS[number]} current */
export const ownTabs = (current) =>
  h(
    "nav.tabs",
    { "aria-label": say("frame.you") },
    TABS.map((page) => navLink(page, current, say(`tab.${page}`))),
  );

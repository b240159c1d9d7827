import { h } from "../device/dom.js";

const TABS = { you: "Profile", tells: "Your tells", settings: "Settings" };

/** The ways between the player's own screens. @param {keyof typeof TABS} current */
export const ownTabs = (current) =>
  h(
    "nav.tabs",
    { "aria-label": "You" },
    Object.entries(TABS).map(([page, label]) =>
      h("a", { href: `#/${page}`, "aria-current": page === current ? "page" : null }, label),
    ),
  );

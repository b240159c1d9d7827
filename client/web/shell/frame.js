// What surrounds every screen.

import { h } from "../device/dom.js";
import { isMuted, toggleMuted, unlockSound } from "../device/sound.js";
import { banners } from "./banners.js";
import { currentNotice, dismissNotice } from "./notices.js";
import { icon, token } from "./parts.js";
import { route } from "./route.js";

/** @param {string} page @param {string} label */
const navLink = (page, label) =>
  h("a", { href: `#/${page}`, "aria-current": route.page === page ? "page" : null }, label);

function soundSwitch() {
  const onclick = () => {
    toggleMuted();
    unlockSound();
  };
  const props = { type: "button", "aria-label": "Sound", "aria-pressed": !isMuted(), onclick };
  return h("button.icon-button", props, icon(isMuted() ? "muted" : "sound"));
}

function toast() {
  const notice = currentNotice();
  if (!notice) return null;
  const { text, link } = notice;
  const dismiss = { type: "button", "aria-label": "Dismiss", onclick: dismissNotice };
  return h(
    "aside.toast",
    { key: text, "aria-label": "Notice" },
    h("p", text),
    link && h("a", { href: link.href, onclick: dismissNotice }, link.label),
    h("button.icon-button", dismiss, icon("close")),
  );
}

/** @param {import("./parts.js").Screen} screen @param {string} place */
export const frame = ({ body }, place) => [
  h(
    "header.masthead",
    h("a.brand", { href: "#/" }, token("scissors"), "Throwdown"),
    h("nav", navLink("leaderboard", "Ranks"), navLink("you", "You"), soundSwitch()),
  ),
  h(
    "aside.banners",
    // During a fight they float, so that the move buttons never shift under a thumb.
    { class: route.page === "fight" && "floating", "aria-label": "Calls" },
    banners(),
  ),
  h("main", { key: place, tabindex: -1 }, body),
  toast(),
];

// What surrounds every screen.

import { h } from "../../device/dom.js";
import { isMuted, toggleMuted, unlockSound } from "../../device/sound.js";
import { isAnswerSlow } from "../../state/asking.js";
import { state } from "../../state/state.js";
import { calls, toasts } from "../../widgets/banners.js";
import { languageSwitch } from "../../widgets/language.js";
import { icon, navLink, token } from "../../widgets/parts.js";
import { say } from "../../words/words.js";
import { lobbyName } from "./title.js";

function soundSwitch() {
  const onclick = () => {
    toggleMuted();
    unlockSound();
  };
  const label = { "aria-label": say("frame.sound"), "aria-pressed": !isMuted() };
  const props = { type: "button", ...label, onclick };
  return h("button.icon-button", props, icon(isMuted() ? "muted" : "sound"));
}

/** @param {import("../../widgets/message.js").Screen} screen @param {string} place */
export function frame({ body, hasCalls, look }, place) {
  if (look === "big") return [h("main", { key: place, tabindex: -1 }, body)];
  const { page } = state.route;
  return [
    h(
      "header.masthead",
      h(
        "a.brand",
        { href: "#/", class: state.community.title && "titled" },
        token("scissors"),
        h("bdi", { translate: "no" }, lobbyName()),
      ),
      h(
        "nav",
        navLink("leaderboard", page, say("frame.ranks")),
        navLink("you", page, say("frame.you")),
        soundSwitch(),
      ),
    ),
    !hasCalls && calls(),
    h("main", { key: place, tabindex: -1 }, body),
    languageSwitch(),
    !hasCalls && toasts(),
    isAnswerSlow() && h("p.sending", { role: "status" }, say("line.sending")),
  ];
}

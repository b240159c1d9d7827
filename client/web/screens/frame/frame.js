// What surrounds every screen.

import { h } from "../../device/dom.js";
import { isMuted, toggleMuted, unlockSound } from "../../device/sound.js";
import { state } from "../../state/state.js";
import { banners, toast } from "../../widgets/banners.js";
import { icon, navLink, token } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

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
export function frame({ body }, place) {
  const { page } = state.route;
  return [
    h(
      "header.masthead",
      h("a.brand", { href: "#/" }, token("scissors"), say("app.name")),
      h(
        "nav",
        navLink("leaderboard", page, say("frame.ranks")),
        navLink("you", page, say("frame.you")),
        soundSwitch(),
      ),
    ),
    h(
      "aside.banners",
      // During a fight they float, so that the move buttons never shift under a thumb.
      { class: page === "fight" && "floating", "aria-label": say("frame.calls") },
      banners(),
    ),
    h("main", { key: place, tabindex: -1 }, body),
    toast(),
  ];
}

import { h } from "../device/dom.js";
import { secondsUntil } from "../device/redraw.js";
import { nameField } from "../player/namefield.js";
import { button, hand, hint, icon, name, panel } from "../shell/parts.js";
import { go } from "../shell/route.js";
import { capital, clockText, formatText } from "../shell/words.js";
import { answer, challenge, challenges, invite } from "./challenges.js";
import { formatPicker } from "./format.js";
import { listings } from "./listing.js";
import { roster } from "./roster.js";

const poster = () =>
  h(
    "div.poster",
    h("h1", h("span", "Rock."), " ", h("span", "Paper."), " ", h("span", "Scissors.")),
    h("div.fan", hand("rock"), hand("paper"), hand("scissors")),
  );

const starter = () =>
  h(
    "div.starter",
    nameField(),
    button("primary.huge", () => challenge(), "Play"),
    button(
      "plain",
      invite,
      icon("link"),
      challenges.invite ? "Show your invite" : "Invite a friend",
    ),
    formatPicker(),
  );

/** @param {import("./challenges.js").Outgoing} waiting */
const waitingRoom = (waiting) =>
  h(
    "div.starter.waiting",
    h(
      "h2",
      { tabindex: -1, "data-landing": true },
      waiting.to ? ["Waiting for ", name(waiting.to)] : "Looking for an opponent",
    ),
    h("p.countdown", { role: "timer" }, clockText(secondsUntil(waiting.deadline))),
    hint(
      `${capital(formatText(waiting.format))}. If nobody comes, the watcher steps in: `,
      "a bot that studies your habits.",
    ),
    h(
      "div.actions",
      button("plain", () => answer("cancel", waiting), "Cancel"),
      button("primary", () => answer("skip_wait", waiting), "Play it now"),
    ),
  );

const codeEntry = () =>
  h(
    "form.entry",
    {
      onsubmit: (event) => {
        event.preventDefault();
        const typed = `${new FormData(event.currentTarget).get("code")}`;
        go(`invite/${typed.replace(/.*\/|[^0-9a-z]/gi, "")}`);
      },
    },
    h("input", {
      name: "code",
      "aria-label": "Invite code",
      placeholder: "XXXXX-XXXXX",
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      required: true,
    }),
    h("button.button.small", "Join"),
  );

/** @returns {import("../shell/parts.js").Screen} */
export function lobbyScreen() {
  const { waiting } = challenges;
  return {
    title: waiting ? "Waiting" : "",
    body: h(
      "div.lobby",
      h("section.hero.card", poster(), waiting ? waitingRoom(waiting) : starter()),
      h("div.beside", listings(), panel("Got a code?", codeEntry())),
      roster(),
    ),
  };
}

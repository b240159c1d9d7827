import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { answer, challenge, invite } from "../../state/challenges.js";
import { go } from "../../state/route.js";
import { state } from "../../state/state.js";
import { nameField } from "../../widgets/namefield.js";
import { button, entry, hand, hint, icon, panel, phrase } from "../../widgets/parts.js";
import { clockText } from "../../words/figures.js";
import { inFormat, say } from "../../words/words.js";
import { formatPicker } from "./format.js";
import { listings } from "./listing.js";
import { roster } from "./roster.js";

const poster = () =>
  h(
    "div.poster",
    h("h1", say("lobby.chant")),
    h("div.fan", hand("rock"), hand("paper"), hand("scissors")),
  );

const starter = () =>
  h(
    "div.starter",
    nameField(),
    button("primary.huge", () => challenge(), say("lobby.play")),
    button(
      "plain",
      invite,
      icon("link"),
      state.challenges.invite ? say("lobby.show_invite") : say("invite.title"),
    ),
    formatPicker(),
  );

/** @param {import("../../state/state.js").Outgoing} waiting */
const waitingRoom = (waiting) =>
  h(
    "div.starter.waiting",
    h(
      "h2",
      { tabindex: -1, "data-landing": true },
      waiting.to ? phrase("wait.player", { name: waiting.to }) : say("wait.anyone"),
    ),
    h("p.countdown", { role: "timer" }, clockText(secondsUntil(waiting.deadline))),
    hint(say(...inFormat("wait.watcher", waiting.format))),
    h(
      "div.actions",
      button("plain", () => answer("cancel", waiting), say("button.cancel")),
      button("primary", () => answer("skip_wait", waiting), say("button.play_now")),
    ),
  );

const codeEntry = () =>
  entry(
    {
      "aria-label": say("lobby.code.label"),
      placeholder: say("lobby.code.example"),
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    },
    (typed) => go(`invite/${typed.replace(/.*\/|[^0-9a-z]/gi, "")}`),
    h("button.button.small", say("lobby.code.join")),
  );

/** @returns {import("../../widgets/message.js").Screen} */
export function lobbyScreen() {
  const { waiting } = state.challenges;
  return {
    title: waiting ? say("wait.title") : "",
    body: h(
      "div.lobby",
      h("section.hero.card", poster(), waiting ? waitingRoom(waiting) : starter()),
      h("div.beside", listings(), panel(say("lobby.code"), codeEntry())),
      roster(),
    ),
  };
}

// Starting a contest, and the ways out of one and of the party.

import { h } from "../../device/dom.js";
import { ask } from "../../state/asking.js";
import {
  askAndFold,
  choose,
  chosenGame,
  chosenOption,
  GAMES,
  OPTIONS,
  sitsOut,
  startContest,
} from "../../state/party/actions.js";
import { unfold } from "../../state/route.js";
import { isMe, state } from "../../state/state.js";
import { button, hint, panel, phrase, toggle } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {PartyState} from "../../wire/protocol.js" */

/** @param {typeof GAMES[number]} game */
const gameChoice = (game) =>
  h(
    "label",
    h("input.unseen", {
      type: "radio",
      name: "game",
      checked: game === chosenGame(),
      onchange: () => choose("game", game),
    }),
    h("span", say(`game.name.${game}`)),
  );

/** @param {keyof typeof OPTIONS} option */
const optionField = (option) =>
  h(
    "label",
    { key: option },
    h("span", say(`option.${option}`)),
    h("input", {
      type: "number",
      inputmode: "numeric",
      min: OPTIONS[option].least,
      max: OPTIONS[option].most,
      value: chosenOption(option),
      onchange: ({ currentTarget: field }) => {
        choose(option, field.valueAsNumber);
        field.valueAsNumber = chosenOption(option);
      },
    }),
  );

/** @param {Party} party @param {PartyState} shown */
export function startPanel(party, { online }) {
  if (!party.isHosted || party.running) return null;
  const game = chosenGame();
  const hasFights = game === "knockout" || game === "league";
  const count = Math.max(0, online - Number(sitsOut()));
  return h(
    "section.panel.start",
    h("h2", say("start.title")),
    h(
      "div.segments.games",
      { role: "group", "aria-label": say("start.kind") },
      GAMES.map(gameChoice),
    ),
    h("p.hint.rule", say(`game.rule.${game}`)),
    h(
      "div.options",
      hasFights && optionField("first_to"),
      optionField("clock"),
      optionField("pause"),
    ),
    toggle(say("start.sit_out"), sitsOut(), () => choose("sit_out", !sitsOut())),
    button("primary.huge", () => startContest(party), say("start.go")),
    hint(count < 2 ? say("start.too_few") : say("start.entrants", { count })),
  );
}

/** @param {Party} party @param {PartyState} shown */
export const takeOverPanel = ({ code }, { heir, host }) =>
  isMe({ id: heir }) &&
  panel(
    say("heir.title"),
    hint(phrase("heir.why", { name: host })),
    button("primary", () => ask({ type: "take_over", party: code }), say("heir.take_over")),
  );

/** Each is asked about first. @param {Party} party @param {"withdraw" | "call_off" | "leave_party" | "close_party"} type */
function exit(party, type) {
  if (state.visit.unfolded !== type) {
    return h(
      "li",
      { key: type },
      button("small", () => unfold(type), say(`quit.label.${type}`)),
    );
  }
  const isCostly = party.isStillIn && party.running?.goal === "loser" && type !== "call_off";
  // "No" takes the place of the button just pressed, so that a double tap ends nothing.
  return h(
    "li.question",
    { key: type },
    h(
      "div.actions",
      button("small", () => unfold(null), say("quit.no")),
      button(
        "danger.small",
        () => askAndFold({ type, party: party.code }),
        say(`quit.yes.${type}`),
      ),
    ),
    h(
      "p",
      { role: "alert" },
      say(isCostly && type !== "close_party" ? "quit.pays" : `quit.ask.${type}`),
    ),
  );
}

/** @param {Party} party */
export const contestExits = (party) =>
  party.running &&
  h(
    "ul.exits",
    party.isStillIn && exit(party, "withdraw"),
    party.isHosted && exit(party, "call_off"),
  );

/** @param {Party} party */
export const partyExits = (party) =>
  h("ul.exits", exit(party, "leave_party"), party.isHosted && exit(party, "close_party"));

// What a player can do during a fight and its replay.

import { h } from "../../device/dom.js";
import { ask } from "../../state/asking.js";
import { EMOTES, MOVES, scoreOf, summaryOf } from "../../state/commentary.js";
import { isReplaying, pauseReplay, seekReplay, stepReplay } from "../../state/replay.js";
import { unfold } from "../../state/route.js";
import { state } from "../../state/state.js";
import { isResting, takeBack, tapMove } from "../../state/throwing.js";
import { button, closeButton, hand, icon, token } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

/** @import {Emote, Move} from "../../wire/protocol.js" */
/** @import {Fight} from "../../state/fight.js" */

/** @param {Fight} fight */
export const moveButtons = (fight) => moveRow(fight.awaitsThrow, fight.witness.move, fight.held[0]);

/**
 * They are never `disabled`, which would drop the keyboard's focus in every round.
 * @param {boolean} awaitsThrow @param {Move | null} chosen @param {Move} [held]
 */
export const moveRow = (awaitsThrow, chosen, held, label = say("standing.your_throw")) =>
  h(
    "div.moves",
    {
      class: !awaitsThrow && "locked",
      role: "group",
      "aria-label": label,
    },
    MOVES.map((move) =>
      h(
        `button.move.${move}`,
        {
          type: "button",
          class: move === chosen ? "chosen" : move === held && "next",
          "aria-keyshortcuts": move[0],
          "aria-disabled": !state.online || isResting(move),
          onclick: (event) => tapMove(move, event),
        },
        h("kbd", { "aria-hidden": true }, move[0].toUpperCase()),
        hand(move),
        h("span", say(`move.${move}`)),
      ),
    ),
  );

const HELD_SHOWN = 3;

/** @param {Fight} fight */
export function heldThrows(fight) {
  const { held } = fight;
  if (!held.length) return null;
  const text = say("held.next", { move: say(`thrown.${held[0]}`), count: held.length });
  return h(
    "div.held",
    { role: "status" },
    held.slice(0, HELD_SHOWN).map(token),
    h("span", text),
    closeButton(say("held.take_back"), () => takeBack(fight)),
  );
}

/** @param {Fight} fight */
const emoteButtons = (fight) =>
  emoteRow(say("fight.emotes"), (emote) => ask({ type: "emote", fight: fight.id, emote }));

/** @param {string} title @param {(emote: Emote) => void} send */
export const emoteRow = (title, send) =>
  h(
    "div.emotes",
    { role: "group", "aria-label": title },
    /** @type {Emote[]} */ (Object.keys(EMOTES)).map((emote) => {
      const label = say(`emote.${emote}`);
      const onclick = () => send(emote);
      return h(
        "button",
        { type: "button", title: label, "aria-label": label, onclick },
        EMOTES[emote],
      );
    }),
  );

/** @param {Fight} fight @param {string} [ownQuestion] */
export function asides(fight, ownQuestion) {
  if (fight.ending) return h("div.asides", emoteButtons(fight));
  const way = fight.canStop ? "stop" : "resign";
  if (state.visit.unfolded !== "exit") {
    return h(
      "div.asides",
      emoteButtons(fight),
      button("link", () => unfold("exit"), say(`exit.${way}`)),
    );
  }
  const question = ownQuestion ?? say(`exit.${way}.ask`, { score: scoreOf(fight) });
  // "No" takes the place of the button just pressed, so that a double tap resigns nothing.
  return h(
    "div.asides.asking",
    { "data-news": true },
    h("p", { tabindex: -1, "data-landing": true }, question),
    h(
      "div.actions",
      button(
        "danger.small",
        () => ask({ type: "resign", fight: fight.id }),
        say(`exit.${way}.yes`),
      ),
      button("small", () => unfold(null), say("exit.no")),
    ),
  );
}

/** @param {Fight} fight */
export function replayBar(fight) {
  const last = fight.history.length;
  if (!fight.ending || !last) return null;
  const at = fight.cursor ?? last;
  const round = fight.history[at - 1];
  return h(
    "div.replay",
    isReplaying()
      ? button("small", pauseReplay, icon("pause"), say("replay.pause"))
      : button("small", () => stepReplay(fight), icon("play"), say("replay.play")),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: at,
      "aria-label": say("replay.round"),
      "aria-valuetext": round ? summaryOf(fight, round) : say("replay.start"),
      oninput: ({ currentTarget }) => seekReplay(fight, currentTarget.valueAsNumber),
    }),
  );
}

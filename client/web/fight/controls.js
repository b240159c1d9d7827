// What a player can do during a fight.

import { h } from "../device/dom.js";
import { ask } from "../player/account.js";
import { button, hand } from "../shell/parts.js";
import { capital } from "../shell/words.js";
import { EMOTES, MOVES, scoreText } from "./commentary.js";
import { canThrow, isResting, throwMove } from "./throwing.js";

/** @import {Fight} from "./fight.js" */

/** They are never `disabled`, which would drop the keyboard's focus in every round. @param {Fight} fight */
export const moveButtons = (fight) =>
  h(
    "div.moves",
    { class: !canThrow(fight) && "locked", role: "group", "aria-label": "Your throw" },
    MOVES.map((move) =>
      h(
        `button.move.${move}`,
        {
          type: "button",
          class: move === fight.witness.move && "chosen",
          "aria-keyshortcuts": move[0],
          "aria-disabled": !canThrow(fight) || isResting(move),
          onclick: (event) => throwMove(fight, move, event),
        },
        h("kbd", { "aria-hidden": true }, capital(move[0])),
        hand(move),
        h("span", capital(move)),
      ),
    ),
  );

/** @param {Fight} fight */
const emoteButtons = (fight) =>
  h(
    "div.emotes",
    { role: "group", "aria-label": "Emotes" },
    Object.entries(EMOTES).map(([emote, { sign, label }]) => {
      const onclick = () => ask("emote", { fight: fight.id, emote });
      return h("button", { type: "button", title: label, "aria-label": label, onclick }, sign);
    }),
  );

/** @param {Fight} fight */
export function asides(fight) {
  /** @param {boolean} asking */
  const confirm = (asking) => () => {
    fight.confirmingExit = asking;
  };
  const leave = () => ask("resign", { fight: fight.id });
  if (fight.ending) return h("div.asides", emoteButtons(fight));
  if (!fight.confirmingExit) {
    const label = fight.canStop ? "Stop" : "Resign";
    return h("div.asides", emoteButtons(fight), button("link", confirm(true), label));
  }
  const question = fight.canStop ? `Stop at ${scoreText(fight)}?` : "Give up?";
  // "No" takes the place of the button just pressed, so that a double tap resigns nothing.
  return h(
    "div.asides.asking",
    h("p", { tabindex: -1, "data-landing": true }, question),
    button("danger.small", leave, fight.canStop ? "Yes, stop" : "Yes, resign"),
    button("small", confirm(false), "Keep playing"),
  );
}

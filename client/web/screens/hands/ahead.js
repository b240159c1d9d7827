// Choosing a hand's throws.

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import {
  addThrow,
  chooseHandLength,
  draft,
  HAND_LENGTHS,
  leaveHand,
  undoThrow,
} from "../../state/hands.js";
import { loadHands } from "../../state/solo.js";
import { isMe, state } from "../../state/state.js";
import { pendingScreen } from "../../widgets/message.js";
import { nameField } from "../../widgets/namefield.js";
import { button, hint, phrase, token } from "../../widgets/parts.js";
import { say } from "../../words/words.js";
import { moveRow } from "../fight/controls.js";

/** @import {Draft} from "../../state/hands.js" */
/** @import {Answer} from "../../wire/api.js" */
/** @import {FighterInfo} from "../../wire/protocol.js" */

/** @param {Draft} draft */
const lengthPicker = ({ length }) =>
  h(
    "div.segments.lengths",
    { role: "radiogroup", "aria-label": say("ahead.length") },
    HAND_LENGTHS.map((count) =>
      h(
        "label",
        h("input.unseen", {
          type: "radio",
          name: "throws",
          "aria-label": say("ahead.throws", { count }),
          checked: count === length,
          onchange: () => chooseHandLength(count),
        }),
        h("span", count),
      ),
    ),
  );

/** @param {Draft} draft */
function slots({ length, moves }) {
  const items = Array.from({ length }, (_, index) => {
    const [move, number] = [moves[index], index + 1];
    const label = move
      ? say("ahead.slot", { number, move: say(`thrown.${move}`) })
      : say("ahead.slot.empty", { number });
    return h(
      "li",
      { class: index === moves.length && "next" },
      h("span.unseen", label),
      move ? token(move) : h("span.slot", { "aria-hidden": true }, number),
    );
  });
  return h("ol.slots", { "aria-label": say("ahead.hand"), "--slots": length }, items);
}

/** @param {string} back the fight that it answers, if any @returns {import("../../widgets/message.js").Screen} */
export function aheadScreen(back) {
  /** @type {Answer<{fighters: FighterInfo[]}>} */
  const { data, failure } = back ? load(`fights/${back}`, { changes: false }) : {};
  if (back && !data) return pendingScreen(failure);
  const to = data?.fighters.find((fighter) => !isMe(fighter));
  const hand = draft();
  const missing = hand.length - hand.moves.length;
  const out = loadHands().data?.left.length;
  state.visit.keys = { move: addThrow, undo: undoThrow };
  const send = say(to ? "ahead.send.back" : "ahead.send");
  const body = h(
    "section.card.invitation.ahead",
    h("h1", to ? phrase("ahead.back", { name: to }) : say("ahead.title")),
    hint(say("ahead.how")),
    lengthPicker(hand),
    slots(hand),
    moveRow(missing > 0, null, undefined, say("ahead.moves")),
    h(
      "div.actions",
      button("plain.undo", undoThrow, say("ahead.undo")),
      h(
        "button.button",
        { type: "button", class: !missing && "primary", onclick: () => leaveHand(back) },
        send,
      ),
    ),
    !to && nameField(),
    out ? hint(h("a", { href: "#/hands" }, say("tile.hands.out", { count: out }))) : null,
  );
  return { title: say("ahead.title"), body };
}

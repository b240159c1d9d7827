// The format that the player's next challenge will have.

import { h } from "../device/dom.js";
import { stored } from "../device/storage.js";

/** @import {Format} from "../wire/protocol.js" */

const KINDS = {
  first_to: { label: "First to", unit: "wins", usual: 3, most: 50 },
  rounds: { label: "Long match", unit: "rounds", usual: 100, most: 1000 },
};

/** @returns {keyof typeof KINDS} */
const chosenKind = () => (stored.get("format") === "rounds" ? "rounds" : "first_to");

/** @param {keyof typeof KINDS} kind */
function lengthOf(kind) {
  const { usual, most } = KINDS[kind];
  return Math.min(most, Math.max(1, Math.round(stored.get(kind)) || usual));
}

/** @returns {Format} */
export function chosenFormat() {
  const length = lengthOf(chosenKind());
  return chosenKind() === "rounds" ? { rounds: length } : { first_to: length };
}

export function formatPicker() {
  const kind = chosenKind();
  const { unit, most } = KINDS[kind];
  const choices = Object.entries(KINDS).map(([name, { label }]) =>
    h(
      "label",
      h("input.unseen", {
        type: "radio",
        name: "format",
        checked: name === kind,
        onchange: () => stored.set("format", name),
      }),
      h("span", label),
    ),
  );
  const length = h("input", {
    key: kind,
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: most,
    value: lengthOf(kind),
    onchange: ({ currentTarget: field }) => {
      stored.set(kind, field.valueAsNumber);
      field.valueAsNumber = lengthOf(kind);
    },
  });
  return h(
    "div.format",
    { role: "group", "aria-label": "Length of the fight" },
    h("div.segments", choices),
    h("label.length", length, unit),
  );
}

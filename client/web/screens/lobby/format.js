import { h } from "../../device/dom.js";
import {
  chooseKind,
  chooseLength,
  chosenKind,
  chosenLength,
  isCasualChosen,
  LENGTHS,
  toggleCasual,
} from "../../state/format.js";
import { toggle } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

const KINDS = /** @type {const} */ (["first_to", "rounds"]);

export function formatPicker() {
  const kind = chosenKind();
  const choices = KINDS.map((name) =>
    h(
      "label",
      h("input.unseen", {
        type: "radio",
        name: "format",
        checked: name === kind,
        onchange: () => chooseKind(name),
      }),
      h("span", say(`picker.kind.${name}`)),
    ),
  );
  const length = h("input", {
    key: kind,
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: LENGTHS[kind].most,
    value: chosenLength(),
    onchange: ({ currentTarget: field }) => {
      chooseLength(field.valueAsNumber);
      field.valueAsNumber = chosenLength();
    },
  });
  return h(
    "div.format",
    { role: "group", "aria-label": say("picker.label") },
    h("div.segments", choices),
    h("label.length", length, say(`picker.unit.${kind}`)),
  );
}

export const casualSwitch = () => toggle(say("casual.label"), isCasualChosen(), toggleCasual);

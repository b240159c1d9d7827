import { h } from "../device/dom.js";
import { saveName, typeName } from "../state/name.js";
import { state } from "../state/state.js";
import { say } from "../words/words.js";
import { icon } from "./parts.js";

/** The player's name, which is saved on Enter, on leaving the field, or on starting a fight. */
export function nameField() {
  const { typedName, nameProblem } = state.visit;
  const field = h("input", {
    value: typedName ?? state.account.player?.name,
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "done",
    spellcheck: "false",
    "aria-invalid": nameProblem !== "",
    "aria-describedby": nameProblem ? "name-problem" : null,
    onfocus: ({ currentTarget }) => currentTarget.select(),
    oninput: ({ currentTarget }) => typeName(currentTarget.value),
    onchange: () => saveName(),
  });
  return h(
    "div.name-field",
    h("label", h("span", say("account.name")), field, icon("pencil")),
    nameProblem && h("p.problem", { id: "name-problem", role: "alert" }, nameProblem),
  );
}

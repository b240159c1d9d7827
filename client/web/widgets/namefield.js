import { h } from "../device/dom.js";
import { rename } from "../state/account.js";
import { state } from "../state/state.js";
import { say } from "../words/words.js";
import { icon } from "./parts.js";

/** The player's name, which is saved on Enter or on leaving the field. */
export function nameField() {
  const { player, nameProblem } = state.account;
  const field = h("input", {
    value: player?.name,
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "done",
    spellcheck: "false",
    "aria-invalid": nameProblem !== "",
    "aria-describedby": nameProblem ? "name-problem" : null,
    onfocus: ({ currentTarget }) => currentTarget.select(),
    onchange: ({ currentTarget }) => rename(currentTarget.value),
  });
  return h(
    "div.name-field",
    h("label", h("span", say("account.name")), field, icon("pencil")),
    nameProblem && h("p.problem", { id: "name-problem", role: "alert" }, nameProblem),
  );
}

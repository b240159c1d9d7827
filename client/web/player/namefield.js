import { h } from "../device/dom.js";
import { icon } from "../shell/parts.js";
import { account, rename } from "./account.js";

/** The player's name, which is saved on Enter or on leaving the field. */
export function nameField() {
  const { player, nameProblem } = account;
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
    h("label", h("span", "Your name"), field, icon("pencil")),
    nameProblem && h("p.problem", { id: "name-problem", role: "alert" }, nameProblem),
  );
}

import { h } from "../device/dom.js";
import { openTyped } from "../state/route.js";
import { say } from "../words/words.js";
import { entry } from "./parts.js";

/** Either kind takes whatever is pasted into it. @param {"invite" | "sign_in"} kind what it asks for */
export const codeEntry = (kind) =>
  entry(
    {
      "aria-label": say(`code.${kind}.label`),
      placeholder: say(`code.${kind}.example`),
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    },
    openTyped,
    h("button.button.small", say(`code.${kind}.go`)),
  );

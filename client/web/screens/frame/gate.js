// The screens of someone who is not in the lobby yet, or no longer.

import { h } from "../../device/dom.js";
import { startAfresh, tryPassword } from "../../state/account.js";
import { state } from "../../state/state.js";
import { loading, message } from "../../widgets/message.js";
import { button, entry } from "../../widgets/parts.js";
import { wake } from "../../wire/connection.js";
import { say } from "../../words/words.js";

function passwordScreen() {
  const { refusal } = state.account;
  const field = {
    type: "password",
    placeholder: say("gate.password"),
    "aria-label": say("gate.password"),
    autocomplete: "current-password",
    "data-landing": true,
  };
  const form = entry(
    field,
    tryPassword,
    h("button.button.primary", say("gate.enter")),
    refusal && h("p.problem", { role: "alert" }, refusal),
  );
  return message(say("gate.private"), say("gate.private.why"), form);
}

/** @returns {import("../../widgets/message.js").Screen | null} */
export function gateScreen() {
  const { account, line } = state;
  const afresh = button("primary", startAfresh, say("gate.afresh"));
  const retry = button("primary", wake, say("button.retry"));
  switch (account.barrier) {
    case "password":
      return passwordScreen();
    case "banned":
      return message(say("gate.banned"), say("gate.banned.why"));
    case "deleted":
      return message(say("gate.deleted"), say("gate.deleted.why"), afresh);
    case "token_replaced":
      return message(say("gate.signed_out"), say("gate.signed_out.why"), afresh);
  }
  if (account.player) return null;
  if (account.refusal) return message(say("line.refused"), account.refusal, retry);
  if (line === "blocked") return message(say("line.blocked"), say("line.blocked.why"), retry);
  if (line === "lost") return message(say("line.unreachable"), say("line.unreachable.why"), retry);
  return loading(say("line.connecting"));
}

// The screens of someone who is not in the lobby yet, or no longer.

import { h } from "../../device/dom.js";
import { stored } from "../../device/storage.js";
import { startAfresh, tryAgain, tryPassword } from "../../state/account.js";
import { state } from "../../state/state.js";
import { codeEntry } from "../../widgets/codeentry.js";
import { loading, lobbyLink, message } from "../../widgets/message.js";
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
  if (account.barrier === "password") return passwordScreen();
  if (state.bigScreen && account.refusal) {
    return { ...message(say("gate.no_party"), account.refusal, lobbyLink()), look: "big" };
  }
  // A sign-in link is a way past all the rest, once it is known whom it would replace.
  if (state.route.page === "carry" && (account.barrier || !stored.get("token"))) return null;
  switch (account.barrier) {
    case "banned":
      return message(
        say("gate.banned"),
        say("gate.banned.why"),
        button("primary", tryAgain, say("gate.banned.check")),
      );
    case "deleted":
      return message(say("gate.deleted"), say("gate.deleted.why"), afresh);
    case "token_replaced":
      return message(
        say("gate.signed_out"),
        say("gate.signed_out.why"),
        codeEntry("sign_in"),
        afresh,
      );
  }
  if (account.player || (state.bigScreen && state.parties.size)) return null;
  if (account.refusal) return message(say("line.refused"), account.refusal, retry);
  if (line === "blocked") return message(say("line.blocked"), say("line.blocked.why"), retry);
  if (line === "lost") return message(say("line.unreachable"), say("line.unreachable.why"), retry);
  return loading(say("line.connecting"));
}

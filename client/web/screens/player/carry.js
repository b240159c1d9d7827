// Arriving by a sign-in link from another device.

import { adopt } from "../../state/account.js";
import { go } from "../../state/route.js";
import { state } from "../../state/state.js";
import { lobbyLink, message } from "../../widgets/message.js";
import { button, phrase } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

export function carryScreen() {
  const { player } = state.account;
  const { signInToken } = state.visit;
  if (!signInToken || !player)
    return message(say("carry.used"), say("carry.used.why"), lobbyLink());
  return message(
    say("carry.ask"),
    phrase("carry.ask.why", { name: player }),
    button("primary", () => adopt(signInToken), say("carry.switch")),
    button("plain", () => go("", { replace: true }), say("carry.stay")),
  );
}

// Arriving by a sign-in link from another device.

import { whyFailed } from "../../state/answers.js";
import { adopt } from "../../state/carry.js";
import { go } from "../../state/route.js";
import { state } from "../../state/state.js";
import { codeEntry } from "../../widgets/codeentry.js";
import { loading, lobbyLink, message } from "../../widgets/message.js";
import { button, phrase } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

/** @param {string} title @param {string} why */
const anotherTry = (title, why) => message(title, why, codeEntry("sign_in"), lobbyLink());

export function carryScreen() {
  const { signIn } = state.visit;
  if (!signIn) return anotherTry(say("carry.paste"), say("carry.paste.why"));
  const { data, failure } = signIn.holder ?? {};
  if (failure) {
    const why = failure.code === "bad_token" ? say("carry.dead") : whyFailed(failure);
    return anotherTry(say("carry.failed"), why);
  }
  if (!data) return loading();

  const [name, own] = [data.player, state.account.player];
  return message(
    say("carry.ask", { name }),
    own ? phrase("carry.ask.replace", { own }) : say("carry.ask.new"),
    button("primary", () => adopt(signIn.token), say(own ? "carry.switch" : "carry.sign_in")),
    button("plain", () => go("", { replace: true }), say(own ? "carry.stay" : "carry.not_me")),
  );
}

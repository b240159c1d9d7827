// Arriving by a sign-in link from another device.

import { stored } from "../device/storage.js";
import { button, lobbyLink, message, name } from "../shell/parts.js";
import { go, onRoute, route } from "../shell/route.js";
import { account, adopt } from "./account.js";

let pendingToken = "";

function switchPlayer() {
  adopt(pendingToken);
  go("", { replace: true });
}

onRoute(() => {
  if (route.page !== "carry") pendingToken = "";
  if (route.page !== "carry" || !route.id) return;
  pendingToken = route.id;
  const own = stored.get("token");
  // Each way replaces the address, so the token stays out of sight and out of Back.
  if (!own || own === pendingToken) switchPlayer();
  else go("carry", { replace: true });
});

export function carryScreen() {
  if (!pendingToken || !account.player) {
    return message("Sign-in link used", "Open the link again if you still need it.", lobbyLink());
  }
  return message(
    "Switch player?",
    [
      "This device plays as ",
      name(account.player),
      ". If you switch, you can get that player back only with their own sign-in link.",
    ],
    button("primary", switchPlayer, "Switch"),
    button("plain", () => go("", { replace: true }), "Stay as I am"),
  );
}

// The screens of someone who is not in the lobby yet, or no longer.

import { h } from "../device/dom.js";
import { account, tryPassword } from "../player/account.js";
import { forgetAnswers } from "../wire/api.js";
import { connect, connection, wake } from "../wire/connection.js";
import { button, loading, lobbyLink, message } from "./parts.js";
import { go } from "./route.js";

function passwordScreen() {
  const form = h(
    "form.entry",
    {
      onsubmit: (event) => {
        event.preventDefault();
        tryPassword(`${new FormData(event.currentTarget).get("password")}`);
      },
    },
    h("input", {
      type: "password",
      name: "password",
      placeholder: "Password",
      "aria-label": "Password",
      autocomplete: "current-password",
      required: true,
      "data-landing": true,
    }),
    h("button.button.primary", "Enter"),
    account.refusal && h("p.problem", { role: "alert" }, account.refusal),
  );
  return message("A private lobby", "Whoever sent you here knows its password.", form);
}

function startAfresh() {
  go("");
  connect();
}

/** @returns {import("./parts.js").Screen | null} */
export function gateScreen() {
  const afresh = button("primary", startAfresh, "Play as someone new");
  const retry = button("primary", wake, "Try again");
  switch (account.barrier) {
    case "password":
      return passwordScreen();
    case "banned":
      return message("You are banned", "The host of this lobby has shut this player out.");
    case "deleted":
      return message("Account deleted", "Your name, rating and record are gone.", afresh);
    case "token_replaced":
      return message(
        "Signed out",
        "The host gave this player a new token. To get back in, open this page’s address followed by #/carry/ and that token.",
        afresh,
      );
  }
  if (account.player) return null;
  if (account.refusal) return message("Not just now", account.refusal, retry);
  if (connection.status === "blocked") {
    return message(
      "The live connection is blocked",
      "The lobby answers, but its WebSocket does not. Most likely a proxy in between drops the " +
        "Upgrade header or changes the Host header. Try another network, or ask the host to " +
        "pass both on for the path “ws”.",
      retry,
    );
  }
  if (connection.status === "lost") {
    const why = "Its server may be off, or you may be offline. This page keeps trying.";
    return message("Can’t reach the lobby", why, retry);
  }
  return loading("Connecting");
}

/** For a screen whose data has not come. @param {{message: string}} [failure] */
export const pendingScreen = (failure) =>
  failure
    ? message(
        "That didn’t load",
        failure.message,
        button("primary", forgetAnswers, "Try again"),
        lobbyLink(),
      )
    : loading("Loading");

// Whole screens that say one thing.

import { h } from "../device/dom.js";
import { forgetAnswers, whyFailed } from "../state/answers.js";
import { say } from "../words/words.js";
import { button, hand, hint, token } from "./parts.js";

/** @import {Child} from "../device/dom.js" */
/** @import {Failure} from "../wire/api.js" */
/**
 * `hasCalls`: it draws banners and toasts itself. `look`: it grows with the display.
 * @typedef {{title: string, body: Child, hasCalls?: boolean, look?: "big" | "watching"}} Screen
 */

/** @param {string} title @param {Child} text @param {Child[]} ways @returns {Screen} */
export const message = (title, text, ...ways) => ({
  title,
  body: h(
    "section.message",
    { key: title },
    token("paper"),
    h("h1", title),
    h("p", text),
    h("div.actions", ...ways),
  ),
});

/** @param {string} title @param {Child} heading @param {Child[]} content @returns {Screen} */
export const callCard = (title, heading, ...content) => ({
  title,
  body: h(
    "section.card.call",
    h("div.ring.idle", h("div.arm.near", hand("rock")), h("div.arm.far", hand("rock"))),
    h("div.starter", h("h1", { tabindex: -1, "data-landing": true }, heading), ...content),
  ),
});

export const lobbyLink = () => h("a.button", { href: "#/" }, say("button.lobby"));

/** @param {string} code */
export const partyLink = (code, look = "primary") =>
  h(`a.button.${look}`, { href: `#/party/${code}` }, say("party.return"));

/** @returns {Screen} */
export const loading = (title = say("load.loading")) => ({
  title,
  body: h("div.loading", token("rock"), h("h1", title)),
});

/** For a screen whose data has not come. @param {Failure} [failure] @param {() => void} [retry] */
export const pendingScreen = (failure, retry = forgetAnswers) =>
  failure
    ? message(
        say("load.failed"),
        whyFailed(failure),
        button("primary", retry, say("button.retry")),
        lobbyLink(),
      )
    : loading();

/** The same, for part of a screen. @param {Failure} [failure] @param {() => void} [retry] */
export const failureHint = (failure, retry = forgetAnswers) =>
  failure && hint(whyFailed(failure), " ", button("link", retry, say("button.retry")));

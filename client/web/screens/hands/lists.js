// The hands that are out, those that wait for the player, and the results that do.

import { h } from "../../device/dom.js";
import { dismissResult, dropHand, replayResult } from "../../state/hands.js";
import { loadHands, roundsIn } from "../../state/solo.js";
import { pendingScreen } from "../../widgets/message.js";
import { avatar, closeButton, hint, icon, name, panel, phrase } from "../../widgets/parts.js";
import { dayText, scoreText } from "../../words/figures.js";
import { say } from "../../words/words.js";

/** @import {Screen} from "../../widgets/message.js" */
/** @import {Hand, Hands} from "../../wire/routes.js" */

const NEWS_IN_LOBBY = 2;
const [HOUR, DAY] = [3600, 86_400];

/** @param {Hand} hand */
export const timeLeft = ({ seconds_left: seconds }) =>
  seconds > DAY
    ? say("hands.days", { count: Math.round(seconds / DAY) })
    : say("hands.hours", { count: Math.ceil(seconds / HOUR) });

/** @param {Hand} hand */
const termsOf = (hand) =>
  hint(say("ahead.throws", { count: roundsIn(hand) }), " · ", timeLeft(hand));

/** @param {Hands["played"][number]} played */
const resultRow = ({ fight, at, opponent, score, outcome }) =>
  h(
    "li",
    { key: fight },
    h(`span.outcome.${outcome}`, h("b", scoreText(score)), " ", say(`outcome.${outcome}`)),
    h("div.row-text", h("div.line", name(opponent)), hint(dayText(at))),
    h(
      "div.actions",
      h(
        "button.button.small",
        {
          type: "button",
          title: say("replay.play"),
          "aria-label": say("profile.replay", { name: opponent }),
          onclick: () => replayResult(fight),
        },
        icon("play"),
      ),
      closeButton(say("hands.dismiss", { name: opponent }), () => dismissResult(fight)),
    ),
  );

/** @param {Hand} hand */
const waitingRow = (hand) =>
  h(
    "li",
    { key: hand.challenge },
    avatar(hand.by),
    h("div.row-text", h("p", phrase("hands.from", { name: hand.by })), termsOf(hand)),
    h(
      "a.button.small.primary",
      {
        href: `#/invite/${hand.challenge}`,
        "aria-label": say("hands.open.from", { name: hand.by }),
      },
      say("gone.open"),
    ),
  );

/** @param {Hand} hand */
function leftRow(hand) {
  const { challenge, to } = hand;
  // Its throws are secret, so its code is all that tells one from another.
  const which = { code: challenge.slice(0, 5) };
  return h(
    "li",
    { key: challenge },
    h(
      "div.row-text",
      h("p", to ? phrase("hands.for", { name: to }) : say("hands.code", which)),
      termsOf(hand),
    ),
    h(
      "a.button.small",
      { href: `#/invite/${challenge}`, "aria-label": say("hands.open.own", which) },
      say("gone.open"),
    ),
    h(
      "button.button.small",
      {
        type: "button",
        "aria-label": say("hands.withdraw.label", which),
        onclick: () => dropHand("cancel", challenge),
      },
      say("hands.withdraw"),
    ),
  );
}

/** @param {Hands} hands @param {number} most */
function news({ waiting, played }, most) {
  const rows = [...waiting.map(waitingRow), ...played.map(resultRow)];
  const more = rows.length - most;
  return (
    rows.length > 0 &&
    h(
      "section.panel.while-away",
      h("h2", say("hands.away")),
      h("ul.rows", rows.slice(0, most)),
      more > 0 && hint(h("a", { href: "#/hands" }, say("hands.more", { count: more }))),
    )
  );
}

/** @param {Hands} hands */
export const lobbyNews = (hands) => news(hands, NEWS_IN_LOBBY);

/** @returns {Screen} */
export function handsScreen() {
  const { data, failure } = loadHands();
  if (!data) return pendingScreen(failure);
  const body = h(
    "div.page.narrow",
    h("h1", say("hands.title")),
    news(data, Infinity),
    panel(
      say("hands.out"),
      data.left.length ? h("ul.rows", data.left.map(leftRow)) : hint(say("hands.none")),
      h("a.button.primary", { href: "#/ahead" }, say("ahead.title")),
    ),
  );
  return { title: say("hands.title"), body };
}

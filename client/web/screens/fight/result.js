import { h } from "../../device/dom.js";
import { ask } from "../../state/asking.js";
import { accept, challenge, withdraw } from "../../state/challenges.js";
import { about, resultOf } from "../../state/commentary.js";
import { isBlocked } from "../../state/peace.js";
import { isMe, liveFight, state } from "../../state/state.js";
import { lobbyLink, partyLink } from "../../widgets/message.js";
import { button, phrase } from "../../widgets/parts.js";
import { pestMenu } from "../../widgets/pests.js";
import { signed } from "../../words/figures.js";
import { say } from "../../words/words.js";

/** @import {Child} from "../../device/dom.js" */
/** @import {FightEnded} from "../../wire/protocol.js" */
/** @import {Result} from "../../state/commentary.js" */
/** @import {Fight} from "../../state/fight.js" */

/** @typedef {Partial<Result> & {more?: Child, note?: Child, actions: Child}} Verdict */

/** @param {Fight} fight @returns {Verdict} */
function waysOn(fight) {
  if (fight.contest) {
    const way = state.partying?.wayBackFrom(fight.contest);
    if (!way) return { actions: lobbyLink() };
    return { note: way.next && phrase(...way.next), actions: partyLink(way.code) };
  }
  if (fight.seat === null && fight.rematch) {
    const link = h(
      "a.button.primary",
      { href: `#/fight/${fight.rematch}` },
      say("result.rematch.watch"),
    );
    return { note: say("result.rematch.begun"), actions: [link, lobbyLink()] };
  }
  if (fight.seat === null || liveFight()) return { actions: lobbyLink() };
  const { opponent } = fight;
  const { waiting, incoming } = state.challenges;
  const offer = incoming.find(({ rematch }) => rematch === fight.id);
  if (offer) {
    return {
      note: phrase("result.rematch.wanted", { name: opponent }),
      actions: [
        button("primary", () => accept(offer), say("result.rematch.accept")),
        button("plain", () => withdraw("decline", offer), say("button.decline")),
      ],
    };
  }
  if (waiting) {
    const isRematch = waiting.to && waiting.to.id === opponent.id;
    return {
      note: waiting.to
        ? phrase("result.waiting.player", { name: waiting.to })
        : say("result.waiting.anyone"),
      actions: [
        isRematch &&
          h("button.button", { type: "button", disabled: true }, say("result.rematch.offered")),
        button("plain", () => withdraw("cancel", waiting), say("button.cancel")),
      ],
    };
  }
  const isGone = (!opponent.bot && opponent.id === null) || isBlocked(opponent);
  return {
    actions: [
      !isGone &&
        button("primary", () => ask({ type: "rematch", fight: fight.id }), say("result.rematch")),
      button(
        "plain",
        () => challenge({}, fight.format, fight.casual || undefined),
        say("result.new_opponent"),
      ),
    ],
  };
}

/** @param {Fight} fight @param {FightEnded} ending */
function ratingChanges(fight, { ratings }) {
  const seats = fight.seat === null ? fight.sides : [fight.seat];
  if (!ratings) return null;
  return seats.map((seat) => {
    const { before, after } = ratings[seat];
    const args = { rating: after, change: signed(after - before) };
    return h("span.rating-change", about(fight, seat, "result.rating", args));
  });
}

/** @param {Fight} fight @param {FightEnded} ending @param {Verdict} [own] */
export function result(fight, ending, own) {
  const { title, detail, tune, more, note, actions } = {
    ...resultOf(fight, ending),
    .../** @type {Verdict} */ (own ?? waysOn(fight)),
  };
  const other = fight.fighters[1 - fight.fighters.findIndex(isMe)];
  const { opener, choices } = other ? pestMenu(other, "result") : {};
  return h(
    "section.result",
    // It is news again when the rest of it has come, which may reach below the fold.
    { key: more ? "whole" : "", class: tune === "victory" && tune, "data-news": fight.wasLive },
    h("h2", { tabindex: -1, "data-landing": true }, title),
    h("p", detail, " ", ratingChanges(fight, ending)),
    more && h("div.more", more),
    note && h("p.note", note),
    h("div.actions", actions),
    opener,
    choices,
  );
}

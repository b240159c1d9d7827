import { h } from "../device/dom.js";
import { answer, challenge, challenges } from "../lobby/challenges.js";
import { ask } from "../player/account.js";
import { button, lobbyLink, name } from "../shell/parts.js";
import { signed } from "../shell/words.js";
import { nameOf, resultOf } from "./commentary.js";
import { liveFight } from "./fights.js";
import { hasJustThrown } from "./throwing.js";

/** @import {Child} from "../device/dom.js" */
/** @import {Messages} from "../wire/protocol.js" */
/** @import {Fight} from "./fight.js" */

/** @param {string} look @param {() => unknown} act @param {string} label */
function guardedButton(look, act, label) {
  const onclick = () => hasJustThrown() || act();
  const props = { type: "button", key: label, "aria-disabled": hasJustThrown(), onclick };
  return h(`button.button.${look}`, props, label);
}

/** @param {Fight} fight @returns {{note?: Child, actions: Child}} */
function waysOn(fight) {
  if (fight.seat === null || liveFight()) return { actions: lobbyLink() };
  const { opponent } = fight;
  const { waiting, incoming } = challenges;
  const offer = incoming.find(({ rematch }) => rematch === fight.id);
  if (offer) {
    return {
      note: [name(opponent), " wants a rematch"],
      actions: [
        guardedButton("primary", () => answer("accept", offer), "Accept rematch"),
        guardedButton("plain", () => answer("decline", offer), "Decline"),
      ],
    };
  }
  if (waiting) {
    const isRematch = waiting.to && waiting.to.id === opponent.id;
    return {
      note: waiting.to ? ["Waiting for ", name(waiting.to), "…"] : "Looking for an opponent…",
      actions: [
        isRematch && h("button.button", { type: "button", disabled: true }, "Rematch offered"),
        button("plain", () => answer("cancel", waiting), "Cancel"),
      ],
    };
  }
  const isDeleted = !opponent.bot && opponent.id === null;
  return {
    actions: [
      !isDeleted && guardedButton("primary", () => ask("rematch", { fight: fight.id }), "Rematch"),
      guardedButton("plain", () => challenge({}, fight.format), "New opponent"),
    ],
  };
}

/** @param {Fight} fight @param {Messages["fight_ended"]} ending */
function ratingChanges(fight, { ratings }) {
  const seats = fight.seat === null ? fight.sides : [fight.seat];
  if (!ratings) return null;
  return seats.map((seat) => {
    const { before, after } = ratings[seat];
    const whose = seat === fight.seat ? "Rating" : nameOf(fight, seat);
    return h("span.rating-change", `${whose} ${after} (${signed(after - before)})`);
  });
}

/** @param {Fight} fight @param {Messages["fight_ended"]} ending */
export function result(fight, ending) {
  const { title, detail } = resultOf(fight, ending);
  const { note, actions } = waysOn(fight);
  const isVictory = !ending.stopped && fight.seat !== null && ending.winner === fight.seat;
  return h(
    "section.result",
    { class: isVictory && "victory" },
    h("h2", { tabindex: -1, "data-landing": true }, title),
    h("p", detail, " ", ratingChanges(fight, ending)),
    note && h("p.note", note),
    h("div.actions", actions),
  );
}

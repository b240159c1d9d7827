// Blocking and reporting someone, folded away behind a "…".

import { h } from "../device/dom.js";
import { dealWith, isBlocked } from "../state/peace.js";
import { unfold } from "../state/route.js";
import { isMe, state } from "../state/state.js";
import { say } from "../words/words.js";
import { button } from "./parts.js";

/** @import {View} from "../device/dom.js" */

/** @param {{id: string | null}} who */
export const blockedTag = (who) => isBlocked(who) && h("span.tag", say("tag.blocked"));

/**
 * The button, and the choices while they are open. Neither for oneself, a built-in bot or a deleted player.
 * @param {{id: string | null, name: string}} who @param {string} place since one screen may have them twice
 * @param {string} [label] of the button
 * @returns {{opener?: View, choices?: View}}
 */
export function pestMenu({ id, name }, place, label = say("pest.menu", { name: { name } })) {
  if (id === null || isMe({ id })) return {};
  const [who, part] = [{ id, name }, `${place} ${id}`];
  const isOpen = state.visit.unfolded === part;
  const opener = h(
    "button.icon-button.pest-opener",
    {
      type: "button",
      title: label,
      "aria-label": label,
      "aria-expanded": isOpen,
      onclick: () => unfold(isOpen ? null : part),
    },
    "…",
  );
  if (!isOpen) return { opener };
  const change = isBlocked(who) ? "unblock" : "block";
  const choices = h(
    "div.pest-choices",
    { "data-news": true },
    h(
      "div.actions",
      button("small", () => dealWith(change, who), say(`pest.${change}`)),
      button("small", () => dealWith("report_name", who), say("pest.report_name")),
    ),
    h("p", say("pest.how")),
  );
  return { opener, choices };
}

// Small pieces that many screens use.

import { h } from "../device/dom.js";

/** @import {Child, Props} from "../device/dom.js" */
/** @import {Fighter, Move, Tally} from "../wire/protocol.js" */
/** @typedef {{title: string, body: Child}} Screen */

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("use", { href: `#icon-${name}` }));

/** @param {Move} move */
export const hand = (move) =>
  h("svg.hand", { viewBox: "0 0 160 200", "aria-hidden": true }, h("use", { href: `#${move}` }));

/** A hand on a disc of its move's colour. @param {Move | null} move null for a miss */
export const token = (move) =>
  h("span.token", { class: move, "aria-hidden": true }, move ? hand(move) : icon("close"));

/** @param {string} look its classes, as in `primary.large` @param {Props["onclick"]} onclick @param {Child[]} label */
export const button = (look, onclick, ...label) =>
  h(`button.button.${look}`, { type: "button", onclick }, ...label);

/** @param {{name: string}} who */
export const name = (who) => h("bdi.name", who.name);

/** @param {Omit<Fighter, "bot">} who */
export const profileLink = (who) =>
  who.id ? h("a.person", { href: `#/player/${who.id}` }, name(who)) : name(who);

/** Marks a program that plays under a player's account. @param {Fighter} who */
export const botTag = (who) => who.bot && who.id !== null && h("span.tag", "bot");

/** @param {{name: string, bot?: boolean}} who */
export function avatar(who) {
  const letters = [...who.name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  const face = who.bot ? icon("bot") : letters[0]?.toUpperCase();
  return h("span.avatar", { class: who.bot && "bot", "--hue": hue, "aria-hidden": true }, face);
}

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) => h("section.panel", h("h2", title), ...content);

/** @param {Child[]} text */
export const hint = (...text) => h("p.hint", ...text);

/** @param {Tally} tally */
export const tallyCells = ({ wins, losses, draws }) =>
  [wins, losses, draws].map((count) => h("td", count));

/** @param {string[]} headings @param {Child[][]} rows */
export const table = (headings, rows) =>
  h(
    "table",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      rows.map((cells) => h("tr", ...cells)),
    ),
  );

/** A whole screen for one message, and the ways on. @param {string} title @param {Child} text @param {Child[]} ways @returns {Screen} */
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

export const lobbyLink = () => h("a.button", { href: "#/" }, "Back to the lobby");

/** @param {string} title @returns {Screen} */
export const loading = (title) => ({
  title,
  body: h("div.loading", token("rock"), h("h1", `${title}…`)),
});

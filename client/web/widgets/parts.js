// Small pieces that many screens use.

import { h, View } from "../device/dom.js";
import { clockText } from "../words/figures.js";
import { nameOf, pieces, say } from "../words/words.js";
import { titleOf } from "./face.js";

/** @import {Child, Props} from "../device/dom.js" */
/** @import {FighterInfo as Fighter, Move} from "../wire/protocol.js" */
/** @import {Tally} from "../wire/routes.js" */
/** @import {Key} from "../words/words.js" */

const HURRY_SECONDS = 5;

/** A flag, or a character with all that is joined to it. `Intl.Segmenter` came late to Firefox. */
const FIRST_SIGN = /^(?:\p{RI}{2}|.(?:\u200d.|\p{M}|\p{Emoji_Modifier}|[\u{e0020}-\u{e007f}])*)/u;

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

/** @param {string} label @param {boolean} isOn @param {() => void} onclick */
export const toggle = (label, isOn, onclick) =>
  h("button.switch", { type: "button", role: "switch", "aria-checked": isOn, onclick }, label);

/** @param {{name: string}} who */
export const name = (who) => h("bdi.name", { translate: "no" }, nameOf(who));

/**
 * A sentence whose arguments may be views. A person is drawn as their name.
 * @param {Key} key @param {Record<string, string | number | View | {name: string}>} args
 */
export const phrase = (key, args) =>
  pieces(key, args).map((piece) =>
    typeof piece === "object" && !(piece instanceof View) ? name(piece) : piece,
  );

/** @param {Omit<Fighter, "bot">} who */
export const profileLink = (who) =>
  who.id ? h("a.person", { href: `#/player/${who.id}` }, name(who)) : name(who);

/** Marks a program that plays under a player's account. @param {Fighter} who */
export const botTag = (who) => who.bot && who.id !== null && h("span.tag", say("tag.bot"));

/** @param {{casual: boolean}} terms */
export const casualTag = ({ casual }) => casual && h("span.tag", say("tag.casual"));

/** @param {{casual: boolean}} terms */
export const casualHint = ({ casual }) => casual && h("p.hint.casual", say("casual.label"));

/** @param {string} bot a built-in one */
export const botLabel = (bot) =>
  h("p.bot-label", name({ name: bot }), " ", h("span.bot-title", titleOf(bot)));

/** @param {{name: string, bot?: boolean}} who */
export function avatar(who) {
  const letters = [...who.name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  const face = who.bot ? icon("bot") : nameOf(who).match(FIRST_SIGN)?.[0].toUpperCase();
  return h(
    "span.avatar",
    { class: who.bot && "bot", "--hue": hue, "aria-hidden": true, translate: "no" },
    face,
  );
}

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) => h("section.panel", h("h2", title), ...content);

/** @param {Child[]} text */
export const hint = (...text) => h("p.hint", ...text);

/** @param {Tally} tally */
export const tallyCells = ({ wins, losses, draws }) =>
  [wins, losses, draws].map((count) => h("td", count));

/** @param {Key[]} headings @param {Child[][]} rows */
export const table = (headings, rows) =>
  h(
    "table",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, say(heading))),
      ),
    ),
    h(
      "tbody",
      rows.map((cells) => h("tr", ...cells)),
    ),
  );

/** @param {string} selector @param {number} seconds @param {Props} [props] */
export const timer = (selector, seconds, props) =>
  h(selector, { role: "timer", translate: "no", ...props }, clockText(seconds));

/** The time left to throw. @type {typeof timer} */
export const roundTimer = (selector, seconds, props) =>
  timer(selector, seconds, {
    "aria-label": say("fight.time_left"),
    class: seconds <= HURRY_SECONDS && "hurry",
    ...props,
  });

/** @param {string} label @param {() => void} onclick */
export const closeButton = (label, onclick) =>
  h(
    "button.icon-button",
    { type: "button", title: label, "aria-label": label, onclick },
    icon("close"),
  );

/** @param {string} page @param {string} current @param {string} label */
export const navLink = (page, current, label) =>
  h("a", { href: `#/${page}`, "aria-current": page === current ? "page" : null }, label);

/** A form of one field. @param {Props} field @param {(typed: string) => void} use @param {Child[]} rest */
export const entry = (field, use, ...rest) =>
  h(
    "form.entry",
    {
      onsubmit: (event) => {
        event.preventDefault();
        use(`${new FormData(event.currentTarget).get("typed")}`);
      },
    },
    h("input", { name: "typed", required: true, ...field }),
    ...rest,
  );

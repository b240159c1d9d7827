// The private report on how readable the player is.

import { h } from "../device/dom.js";
import { MOVES } from "../fight/commentary.js";
import { challenge } from "../lobby/challenges.js";
import { pendingScreen } from "../shell/gate.js";
import { button, hint, panel, table, token } from "../shell/parts.js";
import { capital, percent, plural, signed } from "../shell/words.js";
import { load } from "../wire/api.js";
import { ownTabs } from "./tabs.js";

/** @import {Tells} from "../wire/protocol.js" */

const PRACTICE = { rounds: 100 };

/** @param {Record<string, number>} counts */
const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** @param {number} edge net wins a round */
const perHundred = (edge) => Math.round(edge * 100);

/** @param {Tells} tells */
function verdict({ rounds, habits, bots, nemesis }) {
  const isEarly = !bots.length;
  const title = habits.length
    ? `You have ${plural(habits.length, "tell")}`
    : nemesis
      ? "A bot can read you"
      : isEarly
        ? "Too early to tell"
        : "No tell found";
  const rival = nemesis ?? "champion";
  return h(
    "section.card.verdict",
    h("h1", title),
    hint(
      rounds ? `From your last ${plural(rounds, "round")}. ` : "",
      "A habit is named only when luck can’t explain it. Only you can see this.",
    ),
    habits.length > 0 &&
      h(
        "ul.habits",
        habits.map(({ text }) => h("li", text)),
      ),
    nemesis &&
      h(
        "p",
        h("strong", nemesis),
        ` would beat you by ${perHundred(bots[0].edge)} rounds in every 100.`,
      ),
    button(
      "primary",
      () => challenge({ bot: rival }, PRACTICE),
      `${PRACTICE.rounds} rounds vs ${rival}`,
    ),
  );
}

/** @param {Tells} tells */
function movesPanel({ moves }) {
  const bars = MOVES.map((move) => {
    const share = percent(moves[move], total(moves));
    const bar = h(`span.bar.${move}`, { "--share": share });
    return h("li", token(move), h("span", capital(move)), bar, h("strong", share));
  });
  return panel("What you throw", h("ul.bars", bars));
}

/** @param {Tells} tells */
function afterPanel({ after }) {
  const rows = Object.entries(after).map(([outcome, counts]) => [
    h("th", { scope: "row" }, `A ${outcome}`),
    [counts.stay, counts.up, counts.down].map((count) =>
      h("td", total(counts) ? percent(count, total(counts)) : "–"),
    ),
  ]);
  return panel(
    "What you do next",
    table(["After", "Stay", "Up", "Down"], rows),
    hint("Up is to the move that beats your last, as from rock to paper. Dice give a third each."),
  );
}

/** @param {Tells} tells */
function botsPanel({ bots }) {
  const rows = bots.map(({ name, edge }) => [
    h("th", { scope: "row" }, name),
    h("td", signed(perHundred(edge))),
  ]);
  return panel(
    "Who would beat you",
    rows.length > 0 && table(["Bot", "Lead"], rows),
    hint(
      rows.length
        ? "Each bot’s lead per 100 rounds, replayed against your throws. A small one is luck."
        : "Play more rounds, and each bot is replayed against them.",
    ),
  );
}

/** @returns {import("../shell/parts.js").Screen} */
export function tellsScreen() {
  /** @type {import("../wire/api.js").Answer<Tells>} */
  const { data, failure } = load("tells");
  if (!data) return pendingScreen(failure);
  const details =
    data.rounds > 0 &&
    h("div.columns", h("div.beside", movesPanel(data), afterPanel(data)), botsPanel(data));
  return { title: "Your tells", body: h("div.page", ownTabs("tells"), verdict(data), details) };
}

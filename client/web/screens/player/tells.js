// The private report on how readable the player is.

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { challenge } from "../../state/challenges.js";
import { MOVES } from "../../state/commentary.js";
import { pendingScreen } from "../../widgets/message.js";
import { button, hint, panel, phrase, table, token } from "../../widgets/parts.js";
import { ownTabs } from "../../widgets/tabs.js";
import { percent, signed } from "../../words/figures.js";
import { say, served } from "../../words/words.js";

/** @import {Tells} from "../../wire/routes.js" */

const PRACTICE = { rounds: 100 };
const OUTCOMES = /** @type {const} */ (["win", "loss", "tie"]);

/** @param {Record<string, number>} counts */
const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** @param {number} edge net wins a round */
const perHundred = (edge) => Math.round(edge * 100);

/** @param {Tells} tells */
function verdict({ rounds, habits, bots, nemesis }) {
  const isEarly = !bots.length;
  const title = habits.length
    ? say("tells.found", { count: habits.length })
    : nemesis
      ? say("tells.readable")
      : isEarly
        ? say("tells.early")
        : say("tells.none");
  const rival = nemesis ?? "champion";
  return h(
    "section.card.verdict",
    h("h1", title),
    hint(rounds > 0 && [say("tells.basis", { count: rounds }), " "], say("tells.how")),
    habits.length > 0 &&
      h(
        "ul.habits",
        habits.map((habit) => h("li", served(habit.text, habit))),
      ),
    nemesis &&
      h(
        "p",
        phrase("tells.nemesis", { bot: h("strong", nemesis), count: perHundred(bots[0].edge) }),
      ),
    button(
      "primary",
      () => challenge({ bot: rival }, PRACTICE),
      say("tells.practise", { count: PRACTICE.rounds, bot: rival }),
    ),
  );
}

/** @param {Tells} tells */
function movesPanel({ moves }) {
  const bars = MOVES.map((move) => {
    const share = percent(moves[move], total(moves));
    const bar = h(`span.bar.${move}`, {
      "--share": `${(100 * moves[move]) / (total(moves) || 1)}%`,
    });
    return h("li", token(move), h("span", say(`move.${move}`)), bar, h("strong", share));
  });
  return panel(say("tells.moves"), h("ul.bars", bars));
}

/** @param {Tells} tells */
function afterPanel({ after }) {
  const rows = OUTCOMES.map((outcome) => {
    const counts = after[outcome];
    const shares = [counts.stay, counts.up, counts.down].map((count) =>
      h("td", total(counts) ? percent(count, total(counts)) : "–"),
    );
    return [h("th", { scope: "row" }, say(`tells.after.${outcome}`)), shares];
  });
  return panel(
    say("tells.next"),
    table(["column.after", "column.stay", "column.up", "column.down"], rows),
    hint(say("tells.next.how")),
  );
}

/** @param {Tells} tells */
function botsPanel({ bots, nemesis }) {
  // With no nemesis, even the best lead is within luck, and their order means nothing.
  const rows = (nemesis ? bots : []).map(({ name, edge }) => [
    h("th", { scope: "row" }, name),
    h("td", signed(perHundred(edge))),
  ]);
  return panel(
    say("tells.bots"),
    rows.length > 0 && table(["column.bot", "column.lead"], rows),
    hint(
      rows.length
        ? say("tells.bots.how")
        : say(bots.length ? "tells.bots.luck" : "tells.bots.none"),
    ),
  );
}

/** @returns {import("../../widgets/message.js").Screen} */
export function tellsScreen() {
  /** @type {import("../../wire/api.js").Answer<Tells>} */
  const { data, failure } = load("tells", { changes: false });
  if (!data) return pendingScreen(failure);
  const details =
    data.rounds > 0 &&
    h("div.columns", h("div.beside", movesPanel(data), afterPanel(data)), botsPanel(data));
  return { title: say("tab.tells"), body: h("div.page", ownTabs("tells"), verdict(data), details) };
}

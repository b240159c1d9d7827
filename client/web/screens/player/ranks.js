import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { isMe } from "../../state/state.js";
import { pendingScreen } from "../../widgets/message.js";
import { hint, name, panel, profileLink, table, tallyCells } from "../../widgets/parts.js";
import { percent } from "../../words/figures.js";
import { say } from "../../words/words.js";

/** @import {Leaderboard} from "../../wire/routes.js" */

const TALLY = /** @type {const} */ ([
  "column.won.short",
  "column.lost.short",
  "column.drawn.short",
]);

/** @param {Leaderboard["players"][number]} player @param {number} index */
const playerRow = (player, index) => [
  h(
    "th",
    { scope: "row" },
    h(
      "div.line",
      h("span.rank", index + 1),
      profileLink(player),
      isMe(player) && h("span.tag", say("tag.you")),
    ),
  ),
  h("td", h("strong", player.rating)),
  tallyCells(player),
];

/** @param {Leaderboard["bots"][number]} bot */
function botRow(bot) {
  const decided = bot.rounds_won + bot.rounds_lost;
  return [
    h("th", { scope: "row" }, h("div.line", name(bot))),
    h("td", h("strong", decided ? percent(bot.rounds_won, decided) : "–")),
    tallyCells(bot),
  ];
}

/** @returns {import("../../widgets/message.js").Screen} */
export function ranksScreen() {
  /** @type {import("../../wire/api.js").Answer<Leaderboard>} */
  const { data, failure } = load("leaderboard");
  if (!data) return pendingScreen(failure);
  const people = panel(
    say("ranks.people"),
    data.players.length
      ? table(["column.player", "column.rating", ...TALLY], data.players.map(playerRow))
      : h("p", say("ranks.people.none")),
    hint(say("ranks.people.how")),
  );
  const bots = panel(
    say("ranks.bots"),
    data.bots.length
      ? table(["column.bot", "column.rounds", ...TALLY], data.bots.map(botRow))
      : h("p", say("ranks.bots.none")),
    hint(say("ranks.bots.how")),
  );
  const body = h("div.page", h("h1", say("ranks.title")), h("div.columns", people, bots));
  return { title: say("ranks.title"), body };
}

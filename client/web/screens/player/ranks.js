import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { isMe, state } from "../../state/state.js";
import { face } from "../../widgets/face.js";
import { pendingScreen } from "../../widgets/message.js";
import { botLabel, hint, panel, profileLink, table, tallyCells } from "../../widgets/parts.js";
import { percent } from "../../words/figures.js";
import { say } from "../../words/words.js";

/** @import {Leaderboard, Ranked} from "../../wire/routes.js" */

const TALLY = /** @type {const} */ ([
  "column.won.short",
  "column.lost.short",
  "column.drawn.short",
]);

/** @param {Ranked} player @param {number} place */
const playerRow = (player, place) => [
  h(
    "th",
    { scope: "row" },
    h(
      "div.line",
      h("span.rank", place),
      profileLink(player),
      isMe(player) && h("span.tag", say("tag.you")),
    ),
  ),
  h("td", h("strong", player.rating)),
  tallyCells(player),
];

/** The top of a leaderboard, and the player's own row if it lies below. @param {Ranked[]} top @param {number} total @param {Leaderboard["you"]} own */
function ranking(top, total, own) {
  const rows = top.map((player, index) => playerRow(player, index + 1));
  if (own && !top.some(isMe)) rows.push(playerRow(own, own.place));
  return [
    table(["column.player", "column.rating", ...TALLY], rows),
    total > top.length && hint(say("ranks.top", { shown: top.length, count: total })),
  ];
}

/** @param {Leaderboard["bots"][number]} bot */
function botRow(bot) {
  const decided = bot.rounds_won + bot.rounds_lost;
  return [
    h("th", { scope: "row" }, h("div.bot-row", face(bot.name), botLabel(bot.name))),
    h("td", h("strong", decided ? percent(bot.rounds_won, decided) : "–")),
    tallyCells(bot),
  ];
}

/** @returns {import("../../widgets/message.js").Screen} */
export function ranksScreen() {
  /** @type {import("../../wire/api.js").Answer<Leaderboard>} */
  const { data, failure } = load("leaderboard");
  if (!data) return pendingScreen(failure);
  const isProgram = state.account.player?.bot;
  const people = panel(
    say("ranks.people"),
    data.players.length
      ? ranking(data.players, data.total, isProgram ? null : data.you)
      : h("p", say("ranks.people.none")),
    hint(say("ranks.people.how")),
  );
  const programs =
    data.programs.length > 0 &&
    panel(
      say("ranks.programs"),
      ranking(data.programs, data.programs_total, isProgram ? data.you : null),
      hint(say("ranks.programs.how")),
    );
  const bots = panel(
    say("ranks.bots"),
    data.bots.length
      ? table(["column.bot", "column.rounds", ...TALLY], data.bots.map(botRow))
      : h("p", say("ranks.bots.none")),
    hint(say("ranks.bots.how")),
  );
  const body = h(
    "div.page",
    h("h1", say("ranks.title")),
    h("div.columns", h("div.beside", people, programs), bots),
  );
  return { title: say("ranks.title"), body };
}

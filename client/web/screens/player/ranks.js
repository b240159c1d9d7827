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

/** @param {number} rating @param {boolean} isProvisional */
export const ratingFigure = (rating, isProvisional) => [
  rating,
  isProvisional &&
    h("span.provisional", { role: "img", "aria-label": say("provisional.mark") }, "?"),
];

/** @param {Ranked} player */
const playerRow = (player) => [
  h(
    "th",
    { scope: "row" },
    h(
      "div.line",
      h("span.rank", { class: !player.provisional && `place-${player.place}` }, player.place),
      profileLink(player),
      isMe(player) && h("span.tag", say("tag.you")),
    ),
  ),
  h("td", h("strong", ratingFigure(player.rating, player.provisional))),
  tallyCells(player),
];

/** The top of a leaderboard, and the player's own row if it lies below. @param {Ranked[]} top @param {number} total @param {Leaderboard["you"]} own */
function ranking(top, total, own) {
  const shown = own && !top.some(isMe) ? [...top, own] : top;
  return [
    table(["column.player", "column.rating", ...TALLY], shown.map(playerRow)),
    total > top.length && hint(say("ranks.top", { shown: top.length, count: total })),
    shown.some(({ provisional }) => provisional) &&
      hint(say("provisional.how"), " ", say("provisional.listed")),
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

import { h } from "../device/dom.js";
import { pendingScreen } from "../shell/gate.js";
import { hint, name, panel, profileLink, table, tallyCells } from "../shell/parts.js";
import { percent } from "../shell/words.js";
import { load } from "../wire/api.js";
import { isMe } from "./account.js";

/** @import {Leaderboard} from "../wire/protocol.js" */

/** @param {Leaderboard["players"][number]} player @param {number} index */
const playerRow = (player, index) => [
  h(
    "th",
    { scope: "row" },
    h(
      "div.line",
      h("span.rank", index + 1),
      profileLink(player),
      isMe(player) && h("span.tag", "you"),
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

/** @returns {import("../shell/parts.js").Screen} */
export function leaderboardScreen() {
  /** @type {import("../wire/api.js").Answer<Leaderboard>} */
  const { data, failure } = load("leaderboard");
  if (!data) return pendingScreen(failure);
  const people = panel(
    "People",
    data.players.length
      ? table(["Player", "Rating", "W", "L", "D"], data.players.map(playerRow))
      : h("p", "Nobody is rated yet. Fight a friend, and be first."),
    hint("Wins, losses and draws in rated fights: those in which two people both threw."),
  );
  const bots = panel(
    "People against the bots",
    data.bots.length
      ? table(["Bot", "Rounds", "W", "L", "D"], data.bots.map(botRow))
      : h("p", "Nobody has finished a fight with a bot yet."),
    hint(
      "From the people’s side. Rounds is their share of those that were not tied: luck gives 50%.",
    ),
  );
  const body = h("div.page", h("h1", "Leaderboard"), h("div.columns", people, bots));
  return { title: "Leaderboard", body };
}

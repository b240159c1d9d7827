import { h } from "../device/dom.js";
import { challenge } from "../lobby/challenges.js";
import { pendingScreen } from "../shell/gate.js";
import {
  avatar,
  botTag,
  button,
  hint,
  lobbyLink,
  message,
  name,
  panel,
  profileLink,
  table,
  tallyCells,
} from "../shell/parts.js";
import { plot } from "../shell/plot.js";
import { onRoute } from "../shell/route.js";
import { capital, dayText, formatText, isolated } from "../shell/words.js";
import { forgetAnswers, load } from "../wire/api.js";
import { isMe } from "./account.js";
import { ownTabs } from "./tabs.js";

/** @import {Answer} from "../wire/api.js" */
/** @import {PastFight, PastFights, Profile} from "../wire/protocol.js" */

let pagesShown = 1;

onRoute(() => {
  pagesShown = 1;
});

/** @param {PastFight} past */
function fightRow({ fight, at, opponent, format, score, outcome }) {
  const link = { href: `#/fight/${fight}`, "aria-label": `Replay the fight with ${opponent.name}` };
  return h(
    "li",
    h(`span.outcome.${outcome}`, h("b", score.join("–")), " ", capital(outcome)),
    h(
      "div.row-text",
      h("div.line", profileLink(opponent), botTag(opponent)),
      hint(`${dayText(at)} · ${formatText(format)}`),
    ),
    fight ? h("a.button.small", link, "Replay") : h("span.tag", "unlisted"),
  );
}

/** @param {string} id */
function history(id) {
  /** @type {PastFight[]} */
  const fights = [];
  /** @type {Answer<PastFights>} */
  let page = load(`players/${id}/fights`);
  for (let number = 1; page.data; number++) {
    fights.push(...page.data.fights);
    if (page.data.next === null || number === pagesShown) break;
    page = load(`players/${id}/fights?before=${page.data.next}`);
  }
  const showOlder = () => page.data && pagesShown++;
  return panel(
    "Fights",
    h("ul.rows", fights.map(fightRow)),
    page.data && !fights.length && hint("No finished fights yet."),
    page.failure && hint(page.failure.message, " ", button("link", forgetAnswers, "Try again")),
    fights.length > 0 && page.data?.next !== null && button("small", showOlder, "Older fights"),
  );
}

/** @param {Profile} profile */
function ratingPanel({ ratings }) {
  const values = ratings.map(({ rating }) => rating);
  const [first, last] = [ratings[0], ratings.at(-1)];
  if (!last) return panel("Rating over time", hint("A fight against another person starts it."));
  const label = `Rating over time, from ${first.rating} to ${last.rating}`;
  return panel(
    "Rating over time",
    plot(label, [{ look: "near", values }]),
    h("p.hint.span", h("span", dayText(first.at)), h("span", dayText(last.at))),
  );
}

/** @param {Profile} profile */
function headToHead({ opponents }) {
  const rows = opponents.map((met) => [
    h("th", { scope: "row" }, h("div.line", profileLink(met.opponent), botTag(met.opponent))),
    tallyCells(met),
  ]);
  const headings = ["Opponent", "Won", "Lost", "Drawn"];
  return panel("Head to head", rows.length ? table(headings, rows) : hint("Nobody yet."));
}

/** @param {Profile} profile */
function summary({ player, online, rating, record }) {
  const figures = {
    Rating: rating ?? "–",
    Won: record.wins,
    Lost: record.losses,
    Drawn: record.draws,
  };
  return h(
    "section.card.summary",
    avatar(player),
    h(
      "div.row-text",
      h("h1", name(player), botTag(player)),
      hint(online ? "Online now" : "Offline"),
    ),
    online && !isMe(player) && button("primary", () => challenge({ to: player.name }), "Challenge"),
    h(
      "dl",
      Object.entries(figures).map(([label, figure]) => h("div", h("dt", label), h("dd", figure))),
    ),
  );
}

/** @param {string} id @returns {import("../shell/parts.js").Screen} */
export function profileScreen(id) {
  /** @type {Answer<Profile>} */
  const { data, failure } = load(`players/${id}`);
  if (failure?.status === 404) {
    const why = "They may have deleted their account, or the link may have been cut short.";
    return message("No such player", why, lobbyLink());
  }
  if (!data) return pendingScreen(failure);
  const body = h(
    "div.page",
    isMe(data.player) && ownTabs("you"),
    summary(data),
    h("div.columns", h("div.beside", ratingPanel(data), headToHead(data)), history(id)),
  );
  return { title: isolated(data.player), body };
}

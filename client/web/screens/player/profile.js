import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { challenge } from "../../state/challenges.js";
import { isBlocked } from "../../state/peace.js";
import { isMe, state } from "../../state/state.js";
import { failureHint, lobbyLink, message, pendingScreen } from "../../widgets/message.js";
import {
  avatar,
  botTag,
  button,
  casualTag,
  hint,
  name,
  panel,
  profileLink,
  table,
  tallyCells,
} from "../../widgets/parts.js";
import { blockedTag, pestMenu } from "../../widgets/pests.js";
import { plot } from "../../widgets/plot.js";
import { ownTabs } from "../../widgets/tabs.js";
import { dayText, scoreText } from "../../words/figures.js";
import { inFormat, isolated, nameOf, say } from "../../words/words.js";
import { ratingFigure } from "./ranks.js";

/** @import {Answer} from "../../wire/api.js" */
/** @import {PastFight, PastFights, Profile} from "../../wire/routes.js" */

/** A list of this length may have lost its beginning. */
const MOST_RATINGS = 200;

/** @param {PastFight} past */
function fightRow({ fight, at, opponent, format, score, outcome, reason, casual }) {
  const link = {
    href: `#/fight/${fight}`,
    "aria-label": say("profile.replay", { name: nameOf(opponent) }),
  };
  return h(
    "li",
    h(`span.outcome.${outcome}`, h("b", scoreText(score)), " ", say(`outcome.${outcome}`)),
    h(
      "div.row-text",
      h("div.line", profileLink(opponent), botTag(opponent)),
      (outcome === "won" || outcome === "lost") &&
        (reason === "resigned" || reason === "timeout") &&
        hint(say(`profile.${outcome}.${reason}`)),
      hint(
        say(...inFormat("profile.when", format, { day: dayText(at) })),
        " ",
        casualTag({ casual }),
      ),
    ),
    fight ? h("a.button.small", link, say("replay.play")) : h("span.tag", say("tag.unlisted")),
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
    if (page.data.next === null || number === state.visit.pagesShown) break;
    page = load(`players/${id}/fights?before=${page.data.next}`);
  }
  const showOlder = () => page.data && state.visit.pagesShown++;
  return panel(
    say("profile.fights"),
    h("ul.rows", fights.map(fightRow)),
    page.data && !fights.length && hint(say("profile.fights.none")),
    failureHint(page.failure),
    fights.length > 0 &&
      page.data?.next !== null &&
      button("small", showOlder, say("profile.fights.older")),
  );
}

/** @param {Profile} profile */
function ratingPanel({ ratings, starting_rating: start }) {
  const values = ratings.map(({ rating }) => rating);
  if (ratings.length < MOST_RATINGS) values.unshift(start);
  const [first, last] = [ratings[0], ratings.at(-1)];
  if (!last) return panel(say("profile.rating"), hint(say("profile.rating.none")));
  const label = say("profile.rating.plot", { first: values[0], last: last.rating });
  return panel(
    say("profile.rating"),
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
  return panel(
    say("profile.rivals"),
    rows.length
      ? table(["column.opponent", "column.won", "column.lost", "column.drawn"], rows)
      : hint(say("profile.rivals.none")),
  );
}

/** @param {Profile} profile */
function summary({ player, online, rating, provisional, record }) {
  const { opener, choices } = pestMenu(player, "profile");
  const figures = [
    [say("column.rating"), rating === null ? "–" : ratingFigure(rating, provisional)],
    [say("column.won"), record.wins],
    [say("column.lost"), record.losses],
    [say("column.drawn"), record.draws],
  ];
  return h(
    "section.card.summary",
    avatar(player),
    h(
      "div.row-text",
      h("h1", name(player), botTag(player)),
      hint(online ? say("profile.online") : say("profile.offline"), " ", blockedTag(player)),
    ),
    online &&
      !isMe(player) &&
      !isBlocked(player) &&
      button("primary", () => challenge({ player: player.id }), say("button.challenge")),
    opener,
    choices,
    h(
      "dl",
      figures.map(([label, figure]) => h("div", h("dt", label), h("dd", figure))),
    ),
    rating !== null && provisional && hint(say("provisional.how")),
  );
}

/** @param {string} id @returns {import("../../widgets/message.js").Screen} */
export function profileScreen(id) {
  /** @type {Answer<Profile>} */
  const { data, failure } = load(`players/${id}`);
  if (failure?.status === 404) {
    return message(say("profile.missing"), say("profile.missing.why"), lobbyLink());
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

export const ownProfileScreen = () => profileScreen(state.account.player?.id ?? "");

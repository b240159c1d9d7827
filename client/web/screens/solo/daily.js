// The daily bot: before the try, during it, and after.

import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { canShare, copy, share } from "../../device/sharing.js";
import { summaryOf } from "../../state/commentary.js";
import { notify } from "../../state/notices.js";
import { loadDaily, playDaily, roundsIn, todaysResult } from "../../state/solo.js";
import { dailyResult } from "../../state/verdicts.js";
import { face } from "../../widgets/face.js";
import { inLanguage } from "../../widgets/linkcard.js";
import { failureHint, lobbyLink, pendingScreen } from "../../widgets/message.js";
import { button, hint, icon, panel, token } from "../../widgets/parts.js";
import { language, say, served } from "../../words/words.js";
import { fightScreen } from "../fight/fight.js";
import { difficultyBars, soloTabs } from "./parts.js";

/** @import {Fight} from "../../state/fight.js" */
/** @import {Screen} from "../../widgets/message.js" */
/** @import {Daily, DailyResult} from "../../wire/routes.js" */

const HARDEST = 7;
const ROUNDS_IN_SIGHT = 12;
/** @type {Record<string, string>} */
const SQUARES = { w: "🟩", t: "⬜", l: "🟥" };

/** The server's day, whatever this device's zone. @param {string} day as in 2026-12-25 */
function dateText(day) {
  const date = new Date(`${day}T00:00Z`);
  const month = date.toLocaleDateString(language, { month: "short", timeZone: "UTC" });
  return say("daily.date", { day: date.getUTCDate(), month });
}

/** @param {string} marks a letter a round @param {number} rounds */
function markRow(marks, rounds) {
  const [won, tied, lost] = [..."wtl"].map((letter) => marks.split(letter).length - 1);
  return h(
    "div.marks",
    { role: "img", "aria-label": say("daily.marks", { won, tied, lost }) },
    Array.from({ length: rounds }, (_, index) => h("i", { class: marks[index] })),
  );
}

/** @param {string} day @param {DailyResult} result @param {number} rounds */
function shareButtons(day, { score, marks, link: given }, rounds) {
  const link = inLanguage(given);
  const squares = [...marks].map((mark) => SQUARES[mark]).join("");
  const line = say("daily.line", { date: dateText(day), score, rounds, squares });
  const copyLine = async () =>
    notify(
      (await copy(`${line}\n${link}`)) ? say("daily.copied") : say("daily.not_copied", { line }),
    );
  return [
    canShare() && button("primary", () => share(line, link), icon("share"), say("link.share")),
    button(canShare() ? "plain" : "primary", copyLine, say("daily.copy")),
  ];
}

/** @param {Daily} daily @param {DailyResult} result */
const findings = ({ streak }, { rule, place, players }) => [
  h(
    "div.bot-rule",
    h("strong", say("daily.rule")),
    rule.map((sentence) => h("p", served(sentence.text, sentence))),
  ),
  h(
    "ul.figures",
    h("li", say("daily.place", { place, count: players })),
    streak > 0 && h("li", say("tile.streak", { count: streak })),
  ),
];

function countdown() {
  const { data, at = 0 } = loadDaily();
  const left = Math.ceil(secondsUntil(at + (data?.seconds_left ?? 0) * 1000) / 60);
  return hint(say("daily.next", { hours: Math.floor(left / 60), minutes: left % 60 }));
}

/** @param {Daily} daily @param {DailyResult} result */
const report = (daily, result) => [
  h("p.score-line", say("daily.score", { score: result.score, count: daily.rounds })),
  markRow(result.marks, daily.rounds),
  ...findings(daily, result),
];

/** @param {Daily} daily */
function today(daily) {
  const { day, latest, rounds, players, streak } = daily;
  const result = todaysResult(daily);
  if (result) {
    const replay = h("a.button", { href: `#/fight/${latest?.fight}` }, say("replay.play"));
    return [
      ...report(daily, result),
      h("div.actions", ...shareButtons(day, result, rounds), replay),
      countdown(),
    ];
  }
  const isLive = latest && !latest.result;
  return [
    h("p", say("daily.how", { count: rounds })),
    isLive
      ? h("a.button.primary", { href: `#/fight/${latest.fight}` }, say("tile.daily.resume.label"))
      : button("primary.huge", playDaily, say("daily.start")),
    hint(isLive && latest.day !== day ? say("daily.unfinished") : say("daily.terms")),
    h(
      "ul.figures",
      players > 0 && h("li", say("daily.players", { count: players })),
      streak > 0 && h("li", say("tile.streak", { count: streak })),
    ),
  ];
}

/** @param {Daily} daily */
function earlier({ day, latest, rounds }) {
  if (!latest?.result || latest.day === day) return null;
  const score = say("daily.score", { score: latest.result.score, count: rounds });
  const link = h("a", { href: `#/fight/${latest.fight}` }, score);
  return panel(say("daily.earlier", { date: dateText(latest.day) }), h("p", link));
}

/** @returns {Screen} */
export function dailyScreen() {
  const { data, failure } = loadDaily();
  if (!data) return pendingScreen(failure);
  const score = todaysResult(data)?.score;
  const mood = score === undefined ? null : score * 2 > data.rounds ? "mood.shocked" : "mood.smug";
  const card = h(
    "section.card.billing",
    h("div.backdrop", face("daily", mood)),
    h(
      "div.starter",
      h("h1", say("daily.title")),
      h("p.dateline", dateText(data.day), difficultyBars(data.difficulty, HARDEST)),
      ...today(data),
    ),
  );
  const body = h("div.page.narrow", soloTabs("daily"), card, earlier(data));
  return { title: say("daily.title"), body };
}

/** The rule is in these, so they stay in sight of the moves. @param {Fight} fight @param {Fight["history"]} played */
function clues(fight, played) {
  if (!played.length) return hint(say("daily.watch"));
  const rounds = played.slice(-ROUNDS_IN_SIGHT).map((round) =>
    h(
      "li",
      {
        key: round.round,
        class: round.winner !== null && (round.winner === fight.sides[0] ? "w" : "l"),
      },
      h("span.unseen", summaryOf(fight, round)),
      [...fight.sides].reverse().map((seat) => token(round.moves[seat])),
    ),
  );
  return h(
    "div.clues",
    h(
      "p",
      { "aria-hidden": true },
      h("span.far", say("daily.it")),
      h("span.near", fight.seat === null ? "" : say("standing.you")),
    ),
    h("ol", { "aria-label": say("daily.clues") }, rounds),
  );
}

/** @param {Fight} fight @param {number} rounds @returns {import("../fight/result.js").Verdict} */
function verdict(fight, rounds) {
  const { data, failure } = loadDaily();
  const day = fight.daily ?? "";
  const result = data?.latest?.fight === fight.id && data.latest.result;
  const isNewDay = data && data.day !== day && !todaysResult(data);
  return {
    ...dailyResult(fight),
    detail: say("daily.of", { date: dateText(day) }),
    more: result ? findings(data, result) : failureHint(failure),
    actions: [
      ...(result ? shareButtons(day, result, rounds) : []),
      isNewDay ? h("a.button", { href: "#/daily" }, say("daily.new")) : lobbyLink(),
    ],
  };
}

/** @param {Fight} fight @returns {Screen} */
export function dailyFightScreen(fight) {
  const rounds = roundsIn(fight);
  const played = fight.history.slice(0, fight.cursor ?? undefined);
  const marks = played.map(({ winner }) =>
    winner === null ? "t" : winner === fight.sides[0] ? "w" : "l",
  );
  return fightScreen({
    strip: h("div.strip", markRow(marks.join(""), rounds)),
    remark: clues(fight, played),
    exit: say("daily.exit"),
    verdict: fight.ending && fight.seat !== null ? verdict(fight, rounds) : undefined,
  });
}

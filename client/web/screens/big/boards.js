// A running contest on the big screen: its bracket, its table, its counts or its final.

import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { stageName } from "../../state/party/commentary.js";
import { shownFight } from "../../state/state.js";
import { timer } from "../../widgets/parts.js";
import {
  boutCard,
  chip,
  currentBouts,
  moveCounts,
  standingsList,
} from "../../widgets/party/contest.js";
import { say } from "../../words/words.js";
import { alarm } from "../fight/fairplay.js";
import { ring, scoreboard } from "../fight/ring.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {ShownBout, ShownContest} from "../../wire/protocol.js" */

/** More stages than these would be too small to read. */
const BRACKET_STAGES = 4;
const SURVIVORS_SHOWN = 12;

/** A stage that is not made yet shows who is through to it. @param {ShownContest} contest @param {number} stage @param {number} slot @returns {ShownBout} */
function boutAt({ bouts }, stage, slot) {
  const made = bouts.find((bout) => bout.stage === stage && bout.slot === slot);
  const players = bouts
    .filter((bout) => bout.stage === stage - 1 && bout.slot >> 1 === slot)
    .flatMap(({ players, winner }) => players.filter(({ id }) => id === winner));
  return made ?? { stage, slot, players, fight: null, score: [0, 0], done: false, winner: null };
}

/** @param {ShownContest} contest @param {number} stages */
function bracket(contest, stages) {
  const count = Math.min(stages, BRACKET_STAGES);
  const columns = Array.from({ length: count }, (_, index) => {
    const stage = stages - count + 1 + index;
    const slots = Array.from({ length: 2 ** (stages - stage) }, (_, slot) =>
      h("li", boutCard(boutAt(contest, stage, slot))),
    );
    const heading = h(
      "h2",
      { class: stage === contest.stage && "current" },
      stageName(contest, stage),
    );
    return h("section", heading, h("ol", slots));
  });
  return h(`div.bracket.stages-${count}`, columns);
}

/** A knockout's early stages. @param {ShownContest} contest */
const wall = (contest) =>
  h(
    "div.wall",
    h("h2", say("big.left.winner", { count: contest.still_in, entrants: contest.entrants })),
    h("div.pairings", currentBouts(contest).map(boutCard)),
  );

/** @param {ShownContest} contest */
function league(contest) {
  const { standings, entrants } = contest;
  const bouts = currentBouts(contest);
  return h(
    "div.league",
    { class: entrants <= 4 ? "few handful" : entrants <= 8 ? "few" : entrants <= 12 && "some" },
    h(
      "section",
      h(
        "h2",
        entrants > standings.length
          ? say("big.top", { count: standings.length, entrants })
          : say("placing.table"),
      ),
      standingsList(standings),
    ),
    h("section", h("h2", say("big.fights")), h("div.pairings", bouts.map(boutCard))),
  );
}

/** @param {Party} party @param {ShownContest} contest */
function showdown(party, contest) {
  const { revealAt } = party;
  const { still_in: count, entrants, thrown, standings } = contest;
  const named = standings.filter((each) => each.still_in).slice(0, SURVIVORS_SHOWN);
  return h(
    "div.showdown-board",
    moveCounts(party),
    h(
      "section",
      h("h2", say(`big.left.${contest.goal}`, { count, entrants })),
      revealAt !== null &&
        h(
          "div.progress",
          { "--done": thrown / count },
          h("p", say("big.thrown", { thrown, count })),
          timer("p", secondsUntil(revealAt)),
        ),
      h(
        "ul.arrivals",
        { class: count <= 5 && "some" },
        named.map(({ player }) => chip(player)),
        count > named.length &&
          h("li.chip.rest", { key: "rest" }, say("big.others", { count: count - named.length })),
      ),
    ),
  );
}

/** @param {Party} party @param {ShownContest} contest */
export function contestBoard(party, contest) {
  const final = shownFight();
  if (final) return h("div.card.bout.final", alarm(final), scoreboard(final), ring(final));
  const { kind, stage, stages } = contest;
  if (stages === null) return showdown(party, contest);
  if (kind === "league") return league(contest);
  return stages - stage < BRACKET_STAGES ? bracket(contest, stages) : wall(contest);
}

// The rounds so far: their plot, their list, the replay and the transcript.

import { h } from "../device/dom.js";
import { redraw } from "../device/redraw.js";
import { saveJson } from "../device/sharing.js";
import { account } from "../player/account.js";
import { copyLink } from "../shell/linkcard.js";
import { notify } from "../shell/notices.js";
import { button, hint, icon, name, panel, token } from "../shell/parts.js";
import { plot } from "../shell/plot.js";
import { onRoute } from "../shell/route.js";
import { get } from "../wire/api.js";
import { outcomeOf, scoreText, throwsOf } from "./commentary.js";
import { SIDES } from "./ring.js";

/** @import {Fight} from "./fight.js" */

const ROUNDS_LISTED = 21;
const LEAST_STEPS = 5;
const REPLAY_MS = { slowest: 1100, fastest: 150, whole: 30_000 };

let replayTimer = 0;

function pause() {
  clearInterval(replayTimer);
  replayTimer = 0;
}

onRoute(pause);

/** @param {Fight} fight */
function replay(fight) {
  const last = fight.history.length;
  const pace = Math.min(REPLAY_MS.slowest, Math.max(REPLAY_MS.fastest, REPLAY_MS.whole / last));
  const step = () => {
    fight.cursor = ((fight.cursor ?? last) % last) + 1;
    if (fight.cursor === last) pause();
    redraw();
  };
  replayTimer = setInterval(step, pace);
  step();
}

/** @param {Fight} fight */
export function replayBar(fight) {
  const last = fight.history.length;
  if (!fight.ending || !last) return null;
  const at = fight.cursor ?? last;
  const round = fight.history[at - 1];
  return h(
    "div.replay",
    replayTimer
      ? button("small", pause, icon("pause"), "Pause")
      : button("small", () => replay(fight), icon("play"), "Replay"),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: at,
      "aria-label": "Round",
      "aria-valuetext": round ? `${outcomeOf(fight, round)}: ${throwsOf(fight, round)}` : "Start",
      oninput: ({ currentTarget }) => {
        pause();
        fight.cursor = currentTarget.valueAsNumber;
      },
    }),
  );
}

/** @param {Fight} fight */
function scorePlot(fight) {
  const lines = fight.sides.map((seat, side) => {
    let points = 0;
    const totals = fight.history.map(({ winner }) => (winner === seat ? ++points : points));
    return { look: SIDES[side], values: [0, ...totals] };
  });
  const label = `The score round by round, now ${scoreText(fight)}`;
  const legend = fight.sides.map((seat, side) =>
    h(`li.${SIDES[side]}`, name(fight.fighters[seat])),
  );
  return [plot(label, lines, { steps: LEAST_STEPS, cursor: fight.cursor }), h("ul.legend", legend)];
}

/** @param {Fight} fight */
function pastRounds(fight) {
  const upTo = fight.cursor ?? fight.history.length;
  const latest = fight.history.slice(Math.max(0, upTo - ROUNDS_LISTED), upTo).reverse();
  const items = latest.map((round) =>
    h(
      "li",
      { key: round.round, class: SIDES[fight.sides.indexOf(round.winner ?? -1)] },
      h("span.unseen", `${outcomeOf(fight, round)}: ${throwsOf(fight, round)}`),
      h("small", { "aria-hidden": true }, round.round),
      fight.sides.map((seat) =>
        h("span", { class: round.winner === 1 - seat && "beaten" }, token(round.moves[seat])),
      ),
    ),
  );
  return h("ol.past-rounds", { "aria-label": "Past rounds, latest first" }, items);
}

/** @param {Fight} fight */
async function download({ id }) {
  const { data, failure } = await get(`fights/${id}`);
  if (failure) notify(failure.message);
  else saveJson(`throwdown-${id}.json`, data);
}

/** @param {Fight} fight */
export function recordPanel(fight) {
  const link = `${account.link}#/fight/${fight.id}`;
  const blank = fight.ending
    ? "No round was played."
    : "The story of the fight will be drawn here.";
  return panel(
    "Round by round",
    fight.history.length
      ? h("div", scorePlot(fight), pastRounds(fight))
      : hint(
          fight.isPruned ? "The host has removed this fight’s rounds. Its result stands." : blank,
        ),
    h(
      "div.actions",
      button("small", () => copyLink(link), icon("link"), "Copy link"),
      fight.ending && button("small", () => download(fight), icon("download"), "Transcript"),
    ),
  );
}

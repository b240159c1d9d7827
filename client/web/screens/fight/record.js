// The rounds so far: their plot, their list and the transcript.

import { h } from "../../device/dom.js";
import { saveJson } from "../../device/sharing.js";
import { fetchAnswer, load, whyFailed } from "../../state/answers.js";
import { scoreOf, summaryOf } from "../../state/commentary.js";
import { notify } from "../../state/notices.js";
import { state } from "../../state/state.js";
import { copyLink } from "../../widgets/linkcard.js";
import { button, hint, icon, name, panel, token } from "../../widgets/parts.js";
import { plot } from "../../widgets/plot.js";
import { say } from "../../words/words.js";
import { SIDES } from "./ring.js";

/** @import {Fight} from "../../state/fight.js" */

const ROUNDS_LISTED = 21;
const LEAST_STEPS = 5;

/** @param {Fight} fight */
function scorePlot(fight) {
  const lines = fight.sides.map((seat, side) => {
    let points = 0;
    const totals = fight.history.map(({ winner }) => (winner === seat ? ++points : points));
    return { look: SIDES[side], values: [0, ...totals] };
  });
  const label = say("record.plot", { score: scoreOf(fight) });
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
      h("span.unseen", summaryOf(fight, round)),
      h("small", { "aria-hidden": true }, round.round),
      fight.sides.map((seat) =>
        h("span", { class: round.winner === 1 - seat && "beaten" }, token(round.moves[seat])),
      ),
    ),
  );
  return h("ol.past-rounds", { "aria-label": say("record.rounds") }, items);
}

/** @param {Fight} fight */
async function download({ id }) {
  const { data, failure } = await fetchAnswer(`fights/${id}`);
  if (failure) notify(whyFailed(failure));
  else saveJson(`throwdown-${id}.json`, data);
}

/** @param {Fight} fight */
export function recordPanel(fight) {
  // Fetched ahead, since Safari lets only a click itself copy.
  const { data } = load(`fights/${fight.id}/link`, { changes: false });
  const link = data?.link ?? `${state.account.link}#/fight/${fight.id}`;
  const blank = fight.ending ? "record.empty" : "record.coming";
  return panel(
    say("record.title"),
    fight.history.length
      ? h("div", scorePlot(fight), pastRounds(fight))
      : hint(say(fight.isPruned ? "record.pruned" : blank)),
    h(
      "div.actions",
      button("small", () => copyLink(link), icon("link"), say("link.copy")),
      fight.ending &&
        button("small", () => download(fight), icon("download"), say("record.transcript")),
    ),
  );
}

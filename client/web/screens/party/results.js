// The contest's fights and standings, and the winners of those before it.

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { saveResults } from "../../state/party/actions.js";
import { gameName, stageName } from "../../state/party/commentary.js";
import { unfold } from "../../state/route.js";
import { isMe, state } from "../../state/state.js";
import { failureHint } from "../../widgets/message.js";
import { button, hint, icon, name, panel } from "../../widgets/parts.js";
import { boutCard, currentBouts, standingsList } from "../../widgets/party/contest.js";
import { say } from "../../words/words.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {PartyState, PastContest, ShownBout} from "../../wire/protocol.js" */

/** @param {ShownBout} bout */
function boutRow(bout) {
  const [left, right] = bout.players;
  const way = bout.done ? "replay" : "watch";
  const link = bout.fight && {
    href: `#/fight/${bout.fight}`,
    "aria-label": say(`bout.${way}.label`, { left, right }),
  };
  return h(
    "li",
    { key: `${bout.stage} ${bout.slot}` },
    boutCard(bout),
    link && h("a.button.small", link, say(`bout.${way}`)),
  );
}

/** @param {Party} party */
export function boutsPanel({ running }) {
  const bouts = running ? currentBouts(running) : [];
  if (!running || !bouts.length) return null;
  return panel(
    stageName(running),
    running.kind === "knockout" && hint(say("showdown.left", { count: running.still_in })),
    h("ul.pairings", bouts.map(boutRow)),
  );
}

/** @param {Party} party */
export function standingsPanel({ contest, own }) {
  if (!contest || contest.called_off || !(contest.finished || contest.kind === "league"))
    return null;
  const isWhole = state.visit.unfolded === contest.contest;
  /** @type {import("../../wire/api.js").Answer<import("../../wire/routes.js").ContestResults>} */
  const all = isWhole ? load(`contests/${contest.contest}`, { changes: false }) : {};
  const best = all.data?.standings ?? contest.standings;
  const placing = own?.contest === contest.contest ? own.placing : null;
  const isListed = best.some(({ player }) => isMe(player));
  return panel(
    say(contest.finished ? "placing.final" : "placing.table"),
    standingsList(placing && !isListed ? [...best, placing] : best),
    failureHint(all.failure),
    contest.finished &&
      h(
        "div.actions",
        contest.entrants > best.length &&
          button(
            "small",
            () => unfold(contest.contest),
            say("placing.all", { count: contest.entrants }),
          ),
        button("small", () => saveResults(contest), icon("download"), say("placing.save")),
      ),
  );
}

/** @param {PastContest} past */
function pastRow(past) {
  const label = say("past.save", { game: gameName(past) });
  const save = {
    type: "button",
    title: label,
    "aria-label": label,
    onclick: () => saveResults(past),
  };
  return h(
    "li",
    { key: past.contest },
    h(
      "div.row-text",
      past.chosen.map((who) => h("p.line", name(who))),
      !past.chosen.length && h("p", say(`verdict.nobody.${past.goal}`)),
      hint(gameName(past)),
    ),
    h("button.icon-button", save, icon("download")),
  );
}

/** @param {PartyState} shown */
export const pastPanel = ({ past }) =>
  past.length > 0 && panel(say("past.title"), h("ul.rows", past.map(pastRow)));

// The top of a member's screen: what is happening to them, and what comes next.

import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { ask } from "../../state/asking.js";
import { contestLabel, whatIsNext } from "../../state/party/commentary.js";
import { state } from "../../state/state.js";
import { avatar, button, hint, phrase, roundTimer } from "../../widgets/parts.js";
import { moveCounts } from "../../widgets/party/contest.js";
import { podium } from "../../widgets/party/podium.js";
import { say } from "../../words/words.js";
import { emoteRow, moveRow } from "../fight/controls.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {PartyState} from "../../wire/protocol.js" */

/** @param {Party} party @param {PartyState} shown */
function detail(party, { host: name }) {
  const { own, running, contest } = party;
  if (!running) {
    if (party.isHosted) return say(contest ? "detail.again" : "detail.gather");
    return phrase("detail.await_host", { name });
  }
  if (!own || own.status === "over") return null;
  if (own.status !== "next" && own.status !== "fighting") return say(`detail.status.${own.status}`);
  if (own.opponent) return say("detail.fight", { count: running.first_to });
  return say(own.move ? "detail.thrown" : `detail.showdown.${running.goal}`);
}

/** @param {Party} party */
function ownPlace({ own, contest }) {
  const place = own?.contest === contest?.contest && own?.placing?.place;
  if (!contest?.finished || !place || contest.goal === "loser") return null;
  return h("p.own-place", say("placing.own", { place, count: contest.entrants }));
}

/** @param {Party} party */
function faceOff({ own }) {
  const { player } = state.account;
  if (!own?.opponent || !player) return null;
  return h("div.face-off", avatar(player), h("b", say("bout.versus")), avatar(own.opponent));
}

/** The moves keep their place from round to round, so that a finger can wait over them. @param {Party} party */
function showdown(party) {
  const { own, round, contest, revealed } = party;
  // A round may open before the party's state has told of its contest.
  if (!round && (contest?.kind !== "showdown" || contest.called_off)) return null;
  const isPlaying = round !== null || (party.running && party.isStillIn);
  return h(
    "div.showdown",
    isPlaying && moveRow(party.awaitsThrow, own?.move ?? round?.sent ?? null),
    revealed && moveCounts(party),
    revealed?.own && hint(say("showdown.own", { move: say(`thrown.${revealed.own}`) })),
    party.running && hint(say("showdown.left", { count: party.running.still_in })),
  );
}

/** @param {Party} party @param {PartyState} shown */
export function nowCard(party, shown) {
  const { contest, running, code } = party;
  const isCelebrating = contest?.finished && contest.chosen.length > 0;
  const mayEnter = running?.takes_latecomers && party.own && !party.isStillIn;
  return h(
    "section.card.now",
    h(
      "div.headline",
      { class: isCelebrating ? "festive" : running && party.isStillIn && "in-play" },
      h("p.eyebrow", contest ? contestLabel(contest) : phrase("party.title", { name: shown.host })),
      party.round && roundTimer("p.time", secondsUntil(party.round.deadline)),
      h("h1", { tabindex: -1, "data-landing": true }, phrase(...whatIsNext(party))),
      faceOff(party),
      ownPlace(party),
      contest?.finished && podium(contest),
    ),
    h("div.detail", h("p", detail(party, shown))),
    showdown(party),
    mayEnter &&
      button("primary", () => ask({ type: "enter_contest", party: code }), say("party.enter")),
    emoteRow(say("party.cheer"), (emote) => ask({ type: "cheer", party: code, emote })),
  );
}

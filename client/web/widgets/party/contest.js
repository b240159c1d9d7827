// The parts of a contest that a phone and the big screen both show. They are sized in `em`.

import { h } from "../../device/dom.js";
import { isAhead } from "../../device/redraw.js";
import { EMOTES, MOVES } from "../../state/commentary.js";
import { isMe } from "../../state/state.js";
import { say } from "../../words/words.js";
import { avatar, botTag, name, token } from "../parts.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {Placing, PlayerInfo, ShownBout, ShownContest} from "../../wire/protocol.js" */

/** @param {PlayerInfo & {online?: boolean}} who */
export const chip = (who) =>
  h("li.chip.line", { key: who.id, class: who.online === false && "away" }, avatar(who), name(who));

/** Of the stage that is under way or next: fights first, then byes. @param {ShownContest} contest */
export const currentBouts = ({ bouts, stage }) =>
  bouts
    .filter((bout) => bout.stage === stage && bout.players.length)
    .sort((a, b) => b.players.length - a.players.length || a.slot - b.slot);

/** @param {ShownBout} bout @param {number} seat */
function side({ players, fight, score, done, winner }, seat) {
  const who = players[seat];
  if (!who) return h("p.side.empty", done && seat === 1 && players.length ? say("bout.bye") : "");
  const points = fight !== null && h("b", { key: score[seat] }, score[seat]);
  const look = done && (who.id === winner ? "through" : "beaten");
  return h("p.side.line", { class: look }, name(who), botTag(who), points);
}

/** @param {ShownBout} bout */
export const boutCard = (bout) =>
  h(
    "div.pairing",
    { key: `${bout.stage} ${bout.slot}`, class: bout.fight && !bout.done && "live" },
    side(bout, 0),
    side(bout, 1),
  );

/** @param {Placing[]} placings */
export const standingsList = (placings) =>
  h(
    "ol.placings",
    placings.map(({ player, place, rank, points, withdrawn }) =>
      h(
        "li.line",
        { key: player.id, class: isMe(player) && "own" },
        h("span.rank", place ?? rank),
        avatar(player),
        name(player),
        botTag(player),
        withdrawn && h("span.tag", say("placing.withdrew")),
        points !== null && h("b", say("placing.points", { count: points })),
      ),
    ),
  );

/** A showdown's last round: how many threw what, and what became of them. @param {Party} party */
export function moveCounts({ revealed, contest }) {
  const goal = contest?.goal ?? "winner";
  const columns = MOVES.map((move) => {
    const count = revealed?.counts[move];
    const fate = count ? (revealed.staying.includes(move) ? "stay" : "leave") : null;
    return h(
      `li.${move}`,
      { class: revealed && (fate ?? "unthrown") },
      token(move),
      h("b", count ?? "?"),
      h("span", say(`move.${move}`)),
      h("strong", fate && say(`showdown.${fate}.${goal}`)),
    );
  });
  return h(
    "div.counts",
    { key: `round ${revealed?.round}` },
    revealed &&
      h(
        "p",
        say(revealed.missed ? "showdown.last.missed" : "showdown.last", {
          round: revealed.round,
          count: revealed.missed,
        }),
      ),
    h("ul", columns),
  );
}

/** @param {Party} party */
export const cheerCloud = ({ cheers }) =>
  h(
    "div.cheers",
    cheers
      .filter(({ until }) => isAhead(until))
      .map(({ by, emote, until, lane }) =>
        h(
          "p.line",
          { key: `${until} ${lane}`, "--lane": lane },
          h("span", { role: "img", "aria-label": say(`emote.${emote}`) }, EMOTES[emote]),
          name(by),
        ),
      ),
  );

// The scoreboard and the two hands.

import { h } from "../device/dom.js";
import { isAhead, secondsUntil } from "../device/redraw.js";
import { account } from "../player/account.js";
import { avatar, botTag, hand, icon, profileLink } from "../shell/parts.js";
import { capital, clockText, formatText } from "../shell/words.js";
import { EMOTES, outcomeOf, reasonOf, throwsOf } from "./commentary.js";

/** @import {Move} from "../wire/protocol.js" */
/** @import {Fight} from "./fight.js" */

export const SIDES = ["near", "far"];
const HURRY_SECONDS = 5;

/** The revealed round on show. A player's own throw takes over from it. @param {Fight} fight */
export const roundOnShow = (fight) =>
  fight.hasThrown && !fight.ending
    ? undefined
    : fight.history[(fight.cursor ?? fight.history.length) - 1];

/** @param {Fight} fight @param {number} seat */
function standing(fight, seat) {
  if (fight.ending || !fight.open) return seat === fight.seat ? "You" : "";
  const isIn = seat === fight.seat ? fight.hasThrown : fight.witness.standing[seat];
  if (!isIn) return seat === fight.seat ? "Your throw" : "Choosing…";
  const who = fight.seat === null ? "Has" : seat === fight.seat ? "You have" : "They have";
  return h("span.thrown", icon("lock"), `${who} thrown`);
}

/** @param {Fight} fight */
export function scoreboard(fight) {
  const played = fight.cursor === null ? null : fight.history.slice(0, fight.cursor);
  const [left, right] = fight.sides.map((seat, side) => {
    const fighter = fight.fighters[seat];
    const points = played?.filter(({ winner }) => winner === seat).length ?? fight.score[seat];
    return {
      corner: h(
        `div.corner.${SIDES[side]}`,
        avatar(fighter),
        h("div.line", profileLink(fighter), botTag(fighter)),
        h("p.standing", standing(fight, seat)),
      ),
      points: h(`b.${SIDES[side]}`, { key: `${side} ${points}` }, points),
    };
  });
  const score = h("p.score", h("span.unseen", "Score "), left.points, "–", right.points);
  return h("div.scoreboard", left.corner, score, right.corner);
}

/** @param {Fight} fight */
function clock({ clock, ending }) {
  if (!clock || ending) return null;
  const seconds = secondsUntil(clock.deadline);
  const look = { class: seconds <= HURRY_SECONDS && "hurry", "--left": seconds / clock.seconds };
  return h("p.clock", { role: "timer", "aria-label": "Time left", ...look }, clockText(seconds));
}

/** @param {Fight} fight */
function caption(fight) {
  const round = roundOnShow(fight);
  if (round) {
    const side = round.winner === null ? null : SIDES[fight.sides.indexOf(round.winner)];
    return [reasonOf(round), h("span", { class: side }, outcomeOf(fight, round))];
  }
  if (fight.ending) return [fight.isPruned ? "No replay" : "Before the first throw", ""];
  if (fight.hasThrown) {
    const { move } = fight.witness;
    const next = account.online ? "Waiting for them…" : "Getting back to the fight";
    return [move ? `You threw ${move}` : "You threw in another tab", next];
  }
  if (!account.online) return ["Hold on", "Getting back to the fight"];
  if (!fight.open) return ["Get ready", "The round is about to start"];
  return fight.seat === null
    ? ["Here we go", "Both are choosing"]
    : ["Make your throw", "Neither sees the other’s until both are in"];
}

/** @param {Fight} fight @param {number} seat @param {number} side */
function arm(fight, seat, side) {
  const round = roundOnShow(fight);
  const own = seat === fight.seat && !fight.ending ? fight.witness.move : null;
  /** @type {Move} */
  const move = (round ? round.moves[seat] : own) ?? "rock";
  let pose = own ? "ready" : fight.ending ? "still" : "shaking";
  if (round) pose = !round.moves[seat] ? "missed" : round.winner === 1 - seat ? "beaten" : "shown";
  const won = round?.winner === seat;
  return h(
    `div.arm.${SIDES[side]}.${pose}`,
    { key: `${side} ${round?.round}` },
    won &&
      h(
        "svg.burst",
        { viewBox: "-100 -100 200 200", "aria-hidden": true },
        h("use", { href: "#burst" }),
      ),
    hand(move),
  );
}

/** @param {Fight} fight @param {number} seat @param {number} side */
function emote(fight, seat, side) {
  const sent = fight.emotes[seat];
  if (!sent || !isAhead(sent.until)) return null;
  const { sign, label } = EMOTES[sent.emote];
  return h(`p.emote.${SIDES[side]}`, { key: sent.until }, h("span", sign), label);
}

/** @param {Fight} fight */
export function ring(fight) {
  const round = roundOnShow(fight);
  const [headline, detail] = caption(fight);
  const { format, ending, history } = fight;
  const number = fight.cursor ?? (ending ? history.length : fight.round);
  const stage = "rounds" in format ? ` of ${format.rounds}` : ` · ${formatText(format)}`;
  return h(
    "div.ring",
    fight.sides.map((seat, side) => arm(fight, seat, side)),
    h("p.stage-label", number ? `Round ${number}${stage}` : capital(formatText(format))),
    clock(fight),
    h(
      "p.caption",
      round && h("span.unseen", `${throwsOf(fight, round)}. `),
      h("strong", headline),
      " ",
      detail,
    ),
    fight.sides.map((seat, side) => emote(fight, seat, side)),
  );
}

/** A built-in bot's mood, and why it threw what it did. @param {Fight} fight */
export function botRemark({ fighters, reaction, ending, cursor, history }) {
  const hasBot = fighters.some(({ bot, id }) => bot && id === null);
  if (!hasBot || (ending && !reaction)) return null;
  const isOnShow = reaction && reaction.round === (cursor ?? history.length);
  if (!isOnShow) {
    const promise = ending
      ? "It only explains its latest throw."
      : "After each reveal, the bot says why it threw what it did.";
    return h("div.remark", h("span.face", icon("bot")), h("p.hint", promise));
  }
  return h(
    "div.remark",
    h("span.face", { "aria-hidden": true }, reaction.face),
    h(
      "p",
      h("strong.mood", capital(reaction.mood)),
      " ",
      h("span.reason", capital(reaction.reason ?? "")),
    ),
  );
}

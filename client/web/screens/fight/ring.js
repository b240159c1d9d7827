// The scoreboard and the two hands.

import { h } from "../../device/dom.js";
import { isAhead, secondsUntil } from "../../device/redraw.js";
import { EMOTES, outcomeOf, reasonOf, throwsOf } from "../../state/commentary.js";
import { isBuiltIn } from "../../state/fight.js";
import { state } from "../../state/state.js";
import { isReceiptLate } from "../../state/throwing.js";
import { face, titleOf } from "../../widgets/face.js";
import { avatar, botTag, hand, icon, profileLink, roundTimer } from "../../widgets/parts.js";
import { capital, inFormat, say, served } from "../../words/words.js";
import { heldThrows } from "./controls.js";

/** @import {Move} from "../../wire/protocol.js" */
/** @import {Fight} from "../../state/fight.js" */

export const SIDES = ["near", "far"];

/** The revealed round on show. A player's own throw takes over from it. @param {Fight} fight */
export const roundOnShow = (fight) =>
  fight.hasThrown && !fight.ending
    ? undefined
    : fight.history[(fight.cursor ?? fight.history.length) - 1];

/** @param {Fight} fight @param {number} seat */
function standing(fight, seat) {
  if (fight.ending || !fight.open) return seat === fight.seat ? say("standing.you") : "";
  const isIn = seat === fight.seat ? fight.hasThrown : fight.witness.standing[seat];
  if (!isIn) return seat === fight.seat ? say("standing.your_throw") : say("standing.choosing");
  const inPlay = seat === fight.seat ? "standing.you_threw" : "standing.they_threw";
  return h("span.thrown", icon("lock"), say(fight.seat === null ? "standing.thrown" : inPlay));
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
        isBuiltIn(fighter) ? face(fighter.name, reactionOnShow(fight)?.mood_key) : avatar(fighter),
        h(
          "div.line",
          profileLink(fighter),
          botTag(fighter),
          isBuiltIn(fighter) && h("span.bot-title", titleOf(fighter.name)),
        ),
        h("p.standing", standing(fight, seat)),
      ),
      points: h(`b.${SIDES[side]}`, { key: `${side} ${points}` }, points),
    };
  });
  const score = h(
    "p.score",
    h("span.unseen", say("fight.score"), " "),
    left.points,
    "–",
    right.points,
  );
  return h("div.scoreboard", left.corner, score, right.corner);
}

/** @param {Fight} fight */
function clock({ clock, ending }) {
  if (!clock || ending) return null;
  const seconds = secondsUntil(clock.deadline);
  return roundTimer("p.clock", seconds, { "--left": seconds / clock.seconds });
}

/** @param {Fight} fight */
function caption(fight) {
  const round = roundOnShow(fight);
  if (round) {
    const side = round.winner === null ? null : SIDES[fight.sides.indexOf(round.winner)];
    return [reasonOf(round), h("span", { class: side }, outcomeOf(fight, round))];
  }
  if (fight.ending) return [fight.isPruned ? say("caption.no_replay") : say("caption.start"), ""];
  if (fight.hasThrown) {
    const { move } = fight.witness;
    const wait = isReceiptLate(fight) ? say("line.sending") : say("caption.waiting");
    return [
      move ? say("caption.threw", { move: say(`thrown.${move}`) }) : say("caption.threw_elsewhere"),
      state.online ? wait : say("caption.offline.more"),
    ];
  }
  if (!state.online) return [say("caption.offline"), say("caption.offline.more")];
  if (!fight.open) return [say("caption.ready"), say("caption.ready.more")];
  if (fight.seat !== null) return [say("caption.throw"), say("caption.throw.more")];
  const name = fight.fighters[fight.witness.standing.findIndex(Boolean)];
  return [
    say("caption.watch"),
    name ? say("caption.watch.thrown", { name }) : say("caption.watch.more"),
  ];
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
  const [sign, label] = [EMOTES[sent.emote], say(`emote.${sent.emote}`)];
  return h(`p.emote.${SIDES[side]}`, { key: sent.until }, h("span", sign), label);
}

/** @param {Fight} fight */
export function ring(fight) {
  const round = roundOnShow(fight);
  const [headline, detail] = caption(fight);
  const { format, ending, history } = fight;
  const number = fight.cursor ?? (ending || fight.isDecided ? history.length : fight.round);
  const stage = inFormat(number ? "fight.stage" : "format", format, { round: number });
  return h(
    "div.ring",
    fight.sides.map((seat, side) => arm(fight, seat, side)),
    h("p.stage-label", say(...stage)),
    clock(fight),
    heldThrows(fight),
    h(
      "p.caption",
      round && h("span.unseen", throwsOf(fight, round), " "),
      h("strong", headline),
      " ",
      detail,
    ),
    fight.sides.map((seat, side) => emote(fight, seat, side)),
  );
}

/** A bot reacts only to the latest round. @param {Fight} fight */
const reactionOnShow = ({ reaction, cursor }) =>
  cursor === null || reaction?.round === cursor ? reaction : null;

/**
 * A built-in bot's mood, and why it threw what it did.
 * @param {Fight} fight @param {import("../../device/dom.js").Child} [instead] of why
 */
export function botRemark(fight, instead) {
  const { ending, cursor, history } = fight;
  const bot = fight.fighters.find(isBuiltIn)?.name;
  if (!bot || (ending && !fight.reaction && !instead)) return null;
  const reaction = reactionOnShow(fight);
  const mood = reaction && capital(served(reaction.mood, { key: reaction.mood_key }));
  const picture = face(bot, reaction?.mood_key);
  if (instead) return h("div.remark", picture, h("span.unseen", mood), instead);
  const why =
    reaction?.round === (cursor ?? history.length)
      ? h("span.reason", capital(served(reaction.reason ?? "", reaction)))
      : h("span.hint", ending ? say("remark.latest_only") : say("remark.promise"));
  const who = h("span.who", h("b", titleOf(bot)), mood && " · ", mood && h("strong.mood", mood));
  return h("div.remark", picture, h("p", who, " ", why));
}

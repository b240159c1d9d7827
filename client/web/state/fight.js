import { deadlineIn } from "../device/redraw.js";
import { Audit } from "./audit.js";

/** @import * as Wire from "../wire/protocol.js" */
/** @import {Round} from "./witness.js" */

const FRESH_SECONDS = 25;

/** One of the lobby's own bots, rather than somebody's program. @param {Wire.FighterInfo} fighter */
export const isBuiltIn = ({ bot, id }) => bot && id === null;

/** One fight as this page knows it: played, watched or replayed. */
export class Fight {
  /** @type {Round[]} */
  history = [];
  /** Whether the present round takes throws. */
  open = false;
  openedAt = 0;
  /** The latest round to have opened, which may open again. */
  lastOpened = 0;
  /** When this tab last sent a throw. */
  thrownAt = 0;
  /** @type {{deadline: number, seconds: number, doubted?: boolean} | null} */
  clock = null;
  /** @type {Wire.Move[]} Throws made early, for the rounds to come. */
  held = [];
  /** @type {Wire.BotReacted | null} */
  reaction = null;
  /** @type {({emote: Wire.Emote, until: number} | null)[]} */
  emotes = [null, null];
  /** @type {Wire.FightEnded | null} */
  ending = null;
  /** @type {string | null} The fight that followed it. */
  rematch = null;
  /** @type {number | null} The round that a replay is at. */
  cursor = null;
  /** Nobody is told of new names once it is over, so from then on it is asked for now and again. */
  staleAt = Infinity;
  /** Whether it was still going when this page joined it. */
  wasLive = false;

  /** @param {Wire.FightJoined} joined @param {number | null} seat */
  constructor(joined, seat) {
    this.id = joined.fight;
    this.seat = seat;
    this.fighters = joined.fighters;
    this.format = joined.format;
    this.contest = joined.contest;
    this.hand = joined.hand;
    this.daily = joined.daily;
    this.rung = joined.rung;
    this.casual = joined.casual;
    /** @type {number[]} */
    this.score = joined.score;
    /** The seats from left to right: a player is always on the left. */
    this.sides = seat === 1 ? [1, 0] : [0, 1];
    this.audit = new Audit(joined, seat);
    this.rejoin(joined);
  }

  get witness() {
    return this.audit.witness;
  }

  get round() {
    return this.history.length + 1;
  }

  get opponent() {
    return this.fighters[this.sides[1]];
  }

  get hasThrown() {
    return this.seat !== null && Boolean(this.witness.move ?? this.witness.standing[this.seat]);
  }

  /** The player's own seal is the receipt for their throw. */
  get awaitsReceipt() {
    return this.witness.move !== null && !this.witness.standing[this.sides[0]];
  }

  get awaitsThrow() {
    return this.seat !== null && this.open && !this.hasThrown;
  }

  /** Whether one more miss would end the fight. */
  get isOnLastChance() {
    return this.awaitsThrow && this.history.at(-1)?.moves[this.sides[0]] === null;
  }

  /** Whether the rules leave no round to play. The result may still be on its way. */
  get isDecided() {
    return this.audit.board.verdict !== null;
  }

  /** Whether accepting another fight stops this one. A daily try is the only one, so it doesn't. */
  get canBeLeft() {
    return isBuiltIn(this.opponent) && !this.daily;
  }

  /** Leaving a long match against a bot is no defeat. */
  get canStop() {
    return "rounds" in this.format && this.opponent.bot;
  }

  /** Every point was a round, so fewer rounds than points means that the host removed them. */
  get isPruned() {
    return this.history.length < this.score[0] + this.score[1];
  }

  /** @param {Wire.FightJoined} joined */
  rejoin(joined) {
    const { history, score, fighters } = joined;
    // After a drop or a `watch` it is shut, and no throw can be on its way.
    const mayCrossThrow = this.open && this.awaitsReceipt;
    Object.assign(this, { history: [...history], score, fighters, open: false });
    this.wasLive ||= joined.seat !== null;
    this.audit.joined(joined, mayCrossThrow);
  }

  /** @param {Wire.RoundStarted} started */
  start(started) {
    const left = started.seconds_left;
    Object.assign(this, { open: true, openedAt: performance.now(), lastOpened: started.round });
    const seconds = Math.max(left ?? 0, this.clock?.seconds ?? 0);
    this.clock = left === null ? null : { deadline: deadlineIn(left), seconds };
    this.audit.started(started);
  }

  /** @param {Wire.Revealed} revealed */
  reveal(revealed) {
    this.audit.revealed(revealed);
    this.history.push(revealed);
    this.score = revealed.score;
    this.open = false;
  }

  /** @param {Wire.FightEnded} ending */
  end(ending) {
    this.audit.ended(ending);
    // A fight that is watched again comes without its ratings.
    this.ending = { ...ending, ratings: ending.ratings ?? this.ending?.ratings ?? null };
    Object.assign(this, {
      score: ending.score,
      open: false,
      held: [],
      staleAt: deadlineIn(FRESH_SECONDS),
    });
  }
}

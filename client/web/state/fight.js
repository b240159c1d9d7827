import { deadlineIn } from "../device/redraw.js";
import { storedForTab } from "../device/storage.js";
import { Witness } from "./witness.js";

/** @import * as Wire from "../wire/protocol.js" */
/** @import {Finding, Round} from "./witness.js" */

/** One fight as this page knows it: played, watched or replayed. */
export class Fight {
  /** @type {Round[]} */
  history = [];
  /** @type {Map<number, Finding>} By round. */
  findings = new Map();
  /** Whether the present round takes throws. */
  open = false;
  /** @type {{deadline: number, seconds: number} | null} */
  clock = null;
  /** @type {Wire.BotReacted | null} */
  reaction = null;
  /** @type {({emote: Wire.Emote, until: number} | null)[]} */
  emotes = [null, null];
  /** @type {Wire.FightEnded | null} */
  ending = null;
  /** @type {number | null} The round that a replay is at. */
  cursor = null;

  /** @param {Wire.FightJoined} joined @param {number | null} seat */
  constructor(joined, seat) {
    this.id = joined.fight;
    this.seat = seat;
    this.fighters = joined.fighters;
    this.format = joined.format;
    /** @type {number[]} */
    this.score = joined.score;
    /** The seats from left to right: a player is always on the left. */
    this.sides = seat === 1 ? [1, 0] : [0, 1];
    this.witness = new Witness(this.id, joined.history.length + 1, seat);
    // A reload must not wipe out the seals, or it would let a server swap one unnoticed.
    const saved = storedForTab.get("witness");
    if (saved?.fight === this.id && saved.seat === seat) Object.assign(this.witness, saved);
    this.rejoin(joined);
  }

  get round() {
    return this.history.length + 1;
  }

  get opponent() {
    return this.fighters[this.sides[1]];
  }

  get hasThrown() {
    return this.seat !== null && (this.witness.move !== null || this.witness.standing[this.seat]);
  }

  get awaitsThrow() {
    return this.seat !== null && this.open && !this.hasThrown;
  }

  /** Leaving a long match against a bot is no defeat. */
  get canStop() {
    return "rounds" in this.format && this.opponent.bot;
  }

  /** Every point was a round, so fewer rounds than points means that the host removed them. */
  get isPruned() {
    return this.history.length < this.score[0] + this.score[1];
  }

  /** @param {Finding[]} wanted */
  roundsFound(...wanted) {
    return [...this.findings].filter(([, found]) => wanted.includes(found)).map(([round]) => round);
  }

  /** @param {Wire.FightJoined} joined */
  rejoin({ history, score, move, fighters }) {
    const shown = this.history;
    this.history = history;
    this.score = score;
    // A round is stored before it is shown, so not even a crash may change it or take it back.
    for (const { round, moves, winner } of this.isPruned ? [] : shown) {
      const told = history[round - 1];
      if (`${told?.moves}` !== `${moves}` || told.winner !== winner) this.#find(round, "broken");
    }
    this.fighters = fighters;
    this.open = false;
    const missed = history[this.witness.round - 1];
    if (missed) this.#find(missed.round, this.witness.judgeLate(missed));
    if (this.witness.round !== this.round) this.#nextWitness();
    this.witness.rejoined(move);
    this.#save();
  }

  /** @param {Wire.RoundStarted} started */
  start({ seconds_left: left }) {
    this.open = true;
    const seconds = Math.max(left ?? 0, this.clock?.seconds ?? 0);
    this.clock = left === null ? null : { deadline: deadlineIn(left), seconds };
  }

  /** @param {Wire.Move} move */
  threw(move) {
    this.witness.threw(move);
    this.#save();
  }

  /** @param {Wire.Sealed} sealed */
  seal({ round, seat, seal }) {
    if (round !== this.round) return;
    this.witness.sealed(seat, seal);
    this.#save();
  }

  /** @param {Wire.Revealed} revealed */
  reveal(revealed) {
    this.#find(revealed.round, this.witness.judge(revealed));
    this.history.push(revealed);
    this.score = revealed.score;
    this.open = false;
    this.#nextWitness();
  }

  /** @param {Wire.FightEnded} ending */
  end(ending) {
    this.ending = ending;
    this.score = ending.score;
    this.open = false;
  }

  /** @param {number} round @param {Finding} finding */
  #find(round, finding) {
    if (this.findings.get(round) !== "broken") this.findings.set(round, finding);
  }

  #nextWitness() {
    this.witness = new Witness(this.id, this.round, this.seat);
  }

  #save() {
    const { seals, exposed } = this.witness;
    if (this.seat !== null && (exposed || seals.some(Boolean))) {
      storedForTab.set("witness", this.witness);
    }
  }
}

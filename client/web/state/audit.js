// Whether a fight, as the server tells it, agrees with the rules and with all that it told before.

import { storedForTab } from "../device/storage.js";
import { Scoreboard } from "./rules.js";
import { Witness } from "./witness.js";

/** @import * as Wire from "../wire/protocol.js" */
/** @import {Finding, Round} from "./witness.js" */

const FIGHTS_KEPT = 5;

/** @param {Round} round */
const gistOf = ({ moves }) => `${moves.map((move) => move?.[0])}`;

export class Audit {
  /** @type {Map<number, Finding>} By round. */
  findings = new Map();
  /** @type {number | null} The round after which a score or a winner first failed to follow. */
  miscountedAt = null;
  /** @type {Set<number>} Rounds in which another throw counted, and this tab's is yet to be refused. */
  doubts = new Set();
  /** @type {string[]} The gist of each round that has been shown. */
  #shown = [];
  /** Whether the rounds may have been left out, as they are from a finished fight that was pruned. */
  #withheld = false;

  /** @param {Wire.FightJoined} joined @param {number | null} seat */
  constructor({ fight, format }, seat) {
    this.fight = fight;
    this.seat = seat;
    this.board = new Scoreboard(format);
    this.witness = new Witness(fight, 1, seat);
    // A reload must wipe out neither the seals nor an alarm.
    const saved = storedForTab.get("audits")?.[fight];
    const witness = saved?.witness ?? storedForTab.get("witness");
    if (witness?.fight === fight && witness.seat === seat) this.witness.restore(witness);
    if (!saved) return;
    this.findings = new Map(saved.findings);
    this.miscountedAt = saved.miscountedAt;
    this.#shown = saved.shown;
  }

  get isAlarming() {
    return this.miscountedAt !== null || this.roundsFound("broken").length > 0;
  }

  /** @param {Finding[]} wanted */
  roundsFound(...wanted) {
    return [...this.findings].filter(([, found]) => wanted.includes(found)).map(([round]) => round);
  }

  /** @param {Wire.FightJoined} joined @param {boolean} mayCrossThrow if so, its lack of a move proves nothing */
  joined({ history, score, move, seat }, mayCrossThrow) {
    this.witness.left();
    this.#withheld = seat === null && history.length === 0;
    if (this.#withheld) return;
    // A round is stored before it is shown, so not even a crash may change it or take it back.
    for (const [index, gist] of this.#shown.splice(0).entries()) {
      if (!history[index] || gistOf(history[index]) !== gist) this.#find(index + 1, "broken");
    }
    this.board = new Scoreboard(this.board.format);
    for (const round of history) this.#count(round);
    this.#checkScore(score);

    const missed = history[this.witness.round - 1];
    if (missed) this.#find(missed.round, this.witness.judge(missed));
    if (this.witness.round !== history.length + 1) this.#turnTo(history.length + 1);
    if (move || !mayCrossThrow) this.witness.cameBack(move);
    this.#save();
  }

  /** @param {Wire.RoundStarted} started */
  started({ round }) {
    this.#withheld = false;
    if (round > this.#shown.length) return;
    this.#find(round, "broken");
    this.#save();
  }

  /** @param {Wire.Move} move */
  threw(move) {
    this.witness.threw(move);
    this.#save();
  }

  /** @param {Wire.Error} error */
  throwRefused({ code }) {
    this.doubts.clear();
    // A wrong round is an earlier one, whose throw is already forgotten.
    if (code === "wrong_round") this.witness.excused = true;
    else this.witness.refused();
    this.#save();
  }

  /** The server has answered all up to that round's throw, and if in doubt it never refused it. @param {number} round */
  throwAnswered(round) {
    if (this.doubts.delete(round)) this.#find(round, "broken");
    this.#save();
  }

  /** @param {Wire.Sealed} sealed */
  sealed({ round, seat, seal }) {
    if (round !== this.witness.round) return;
    this.witness.sealed(seat, seal);
    this.#save();
  }

  /** @param {Wire.Revealed} revealed */
  revealed(revealed) {
    const finding = this.witness.judge(revealed);
    if (finding === "overruled" && !this.witness.excused) this.doubts.add(revealed.round);
    this.#find(revealed.round, finding);
    this.#count(revealed);
    this.#checkScore(revealed.score);
    this.#turnTo(revealed.round + 1);
    this.#save();
  }

  /** @param {Wire.FightEnded} ending */
  ended({ score, winner, reason }) {
    const { verdict } = this.board;
    if (this.#withheld && !verdict) return;
    // Any other ending, such as a resignation, leaves no trace in the rounds.
    const needsVerdict = reason === "finished" || reason === "timeout";
    if (verdict ? verdict.winner !== winner : needsVerdict) this.#noteMiscount();
    this.#checkScore(score);
    this.#save();
  }

  /** @param {Round} round */
  #count(round) {
    const wasOver = this.board.verdict !== null;
    if (this.board.add(round.moves) !== round.winner || wasOver) this.#find(round.round, "broken");
    this.#shown.push(gistOf(round));
  }

  /** @param {number[]} score */
  #checkScore(score) {
    if (`${score}` !== `${this.board.score}`) this.#noteMiscount();
  }

  #noteMiscount() {
    this.miscountedAt ??= this.#shown.length || 1;
  }

  /** @param {number} round @param {Finding} finding */
  #find(round, finding) {
    if (this.findings.get(round) !== "broken") this.findings.set(round, finding);
  }

  /** @param {number} round */
  #turnTo(round) {
    this.witness = new Witness(this.fight, round, this.seat);
  }

  #save() {
    const { fight, witness, miscountedAt } = this;
    // A replay has nothing that could not be fetched again, and must not crowd out what has.
    const isReplay = [...this.findings.values()].every((finding) => finding === "unseen");
    if (isReplay && !this.isAlarming && !witness.hasSeenAnything) return;
    const others = Object.entries(storedForTab.get("audits") ?? {}).filter(([id]) => id !== fight);
    const own = { witness, miscountedAt, findings: [...this.findings], shown: this.#shown };
    storedForTab.set("audits", Object.fromEntries([...others, [fight, own]].slice(-FIGHTS_KEPT)));
  }
}

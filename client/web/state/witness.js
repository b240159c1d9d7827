// What this page saw of one round before its reveal, and whether the reveal agrees with it.

import { sha256 } from "./sha256.js";

/** @import {Move, Revealed} from "../wire/protocol.js" */
/** @typedef {Pick<Revealed, "round" | "moves" | "salts" | "winner">} Round */

/**
 * - `first`: the seals match, and the opponent's was here before the player first threw.
 * - `kept`: the seals match.
 * - `unseen`: a seal never reached this page, so nothing can be said.
 * - `replayed`: the round was thrown again while this page was away.
 * - `broken`: the reveal contradicts what the page was told, or what it threw.
 * @typedef {"first" | "kept" | "unseen" | "replayed" | "broken"} Finding
 */

/** @type {Record<Move, Move>} */
const BEATS = { rock: "scissors", paper: "rock", scissors: "paper" };

/** @param {(Move | null)[]} moves */
function winnerOf([left, right]) {
  if (left === right) return null;
  return left && (!right || BEATS[left] === right) ? 0 : 1;
}

export class Witness {
  /** @type {(string | null)[]} The latest seal of each seat, from any connection. */
  seals = [null, null];
  /** Whether each seat's seal has come since the page last joined the fight. */
  standing = [false, false];
  /** @type {Move | null} The player's throw, as far as this page knows it. */
  move = null;
  /** Whether the server may have seen a throw of the player's, even one that was then lost. */
  exposed = false;
  /** @type {string | null} The opponent's seal at the moment of that first throw. */
  sealBeforeThrow = null;
  /** @type {"restarted" | "undelivered" | null} */
  upset = null;
  swapped = false;

  /** @param {string} fight @param {number} round @param {number | null} seat */
  constructor(fight, round, seat) {
    this.fight = fight;
    this.round = round;
    this.seat = seat;
  }

  /** @param {Move} move */
  threw(move) {
    if (!this.exposed && this.seat !== null) this.sealBeforeThrow = this.seals[1 - this.seat];
    this.exposed = true;
    this.move = move;
    if (this.upset === "undelivered") this.upset = null;
  }

  /** @param {number} seat @param {string} seal */
  sealed(seat, seal) {
    if (this.seals[seat] && this.seals[seat] !== seal) {
      // Only a restart makes new seals, and a restart drops the connection.
      if (this.standing[seat]) this.swapped = true;
      else this.upset = "restarted";
    }
    this.seals[seat] = seal;
    this.standing[seat] = true;
    if (seat === this.seat) this.exposed = true;
  }

  /** @param {Move | null} move what the server holds as the player's throw */
  rejoined(move) {
    this.standing = [false, false];
    if (!move && this.seat !== null && this.seals[this.seat]) this.upset = "restarted";
    else if (!move && this.move) this.upset = "undelivered";
    this.move = move;
    this.exposed ||= move !== null;
  }

  /** For a reveal that came as it happened. @param {Round} round @returns {Finding} */
  judge(round) {
    const shown = this.#sealsOf(round);
    const own = this.seat === null ? null : round.moves[this.seat];
    const contradicts = this.seals.some(
      (seal, seat) => seal && seal !== shown[seat] && (shown[seat] || this.standing[seat]),
    );
    if (this.swapped || contradicts || round.winner !== winnerOf(round.moves)) return "broken";
    if (own && this.move && own !== this.move) return "broken";
    if (shown.some((seal, seat) => seal && !this.seals[seat])) return "unseen";
    const theirs = this.seat === null ? null : shown[1 - this.seat];
    if (own && theirs && theirs === this.sealBeforeThrow) return "first";
    return shown.some(Boolean) ? "kept" : "unseen";
  }

  /** For a reveal found on returning, when a restart may lie between. @param {Round} round @returns {Finding} */
  judgeLate(round) {
    const shown = this.#sealsOf(round);
    const held = this.seals.flatMap((seal, seat) => (seal ? [seal === shown[seat]] : []));
    // A restart changes every seal, so one that survived shows that there was none.
    const survived = this.seals.some((seal, seat) => this.standing[seat] && seal === shown[seat]);
    return held.includes(false) && !survived && !this.swapped ? "replayed" : this.judge(round);
  }

  /** @param {Round} round */
  #sealsOf({ moves, salts }) {
    return moves.map(
      (move, seat) =>
        move && sha256(`throwdown/1|${this.fight}|${this.round}|${seat}|${move}|${salts[seat]}`),
    );
  }
}

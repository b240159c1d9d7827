// The rules of the game, so that the page need not take the server's word for who won.

/** @import {Format, Move} from "../wire/protocol.js" */

const MOST_ROUNDS = 1000;
const MISSES_TO_LOSE = 2;

/** @type {Record<Move, Move>} */
const BEATS = { rock: "scissors", paper: "rock", scissors: "paper" };

export class Scoreboard {
  score = [0, 0];
  #played = 0;
  #missesInARow = [0, 0];

  /** @param {Format} format */
  constructor(format) {
    this.format = format;
  }

  /** Count a round, and return its winner. @param {(Move | null)[]} moves */
  add(moves) {
    const [left, right] = moves;
    this.#played++;
    this.#missesInARow = moves.map((move, seat) => (move ? 0 : this.#missesInARow[seat] + 1));
    if (left === right) return null;
    const winner = left && (!right || BEATS[left] === right) ? 0 : 1;
    this.score[winner]++;
    return winner;
  }

  /** How the fight ends, or null while it goes on. */
  get verdict() {
    const { format, score } = this;
    const [isLeftOut, isRightOut] = this.#missesInARow.map((count) => count >= MISSES_TO_LOSE);
    if (isLeftOut || isRightOut) return { winner: isLeftOut && isRightOut ? null : +isLeftOut };
    const isOver =
      "rounds" in format
        ? this.#played >= format.rounds
        : this.#played >= MOST_ROUNDS || Math.max(...score) >= format.first_to;
    return isOver ? { winner: score[0] === score[1] ? null : +(score[1] > score[0]) } : null;
  }
}

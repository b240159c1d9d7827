// The rules, as a player checks them.

import { hash } from "node:crypto";

export const MOVES = ["rock", "paper", "scissors"];

export const anyMove = () => MOVES[Math.floor(Math.random() * 3)];

/** Any move beats a miss. @param {(string | null)[]} moves */
export function winnerOf([left, right]) {
  if (left === right) return null;
  if (!left || !right) return left ? 0 : 1;
  return (MOVES.indexOf(left) + 1) % 3 === MOVES.indexOf(right) ? 1 : 0;
}

/** Ends the run: a figure from a server that answers wrongly means nothing.
 * @param {unknown} holds @param {string} what @param {unknown} [evidence] */
export function check(holds, what, evidence) {
  if (!holds) throw new Error(`wrong ${what}: ${JSON.stringify(evidence)}`);
}

/** One player's view of a fight, which checks each message against the ones before it. */
export class View {
  /** @type {(string | null)[]} */ seals = [null, null];
  /** This round's own throw. @type {string | null} */ move = null;

  /** @param {any} joined */
  constructor({ fight, seat, score = [0, 0], history = [] }) {
    /** @type {string} */ this.fight = fight;
    /** @type {number} */ this.seat = seat;
    /** @type {number[]} */ this.score = score;
    /** @type {number} */ this.round = history.length + 1;
  }

  /** @param {string} move */
  throw(move) {
    this.move = move;
    return { fight: this.fight, round: this.round, move };
  }

  /** @param {string} type @param {any} message */
  follow(type, message) {
    check(message.fight === this.fight, "fight", message);
    if (type === "fight_ended") {
      const [left, right] = this.score;
      const leader = left === right ? null : Number(right > left);
      check(message.score[0] === left && message.score[1] === right, "final score", message);
      check(message.reason !== "finished" || message.winner === leader, "result", message);
      return;
    }
    check(message.round === this.round, "round", message);
    if (type === "sealed") this.seals[message.seat] = message.seal;
    if (type === "revealed") this.#reveal(message);
  }

  /** @param {any} message */
  #reveal(message) {
    const { fight, round, moves, salts, winner, score } = message;
    for (let seat = 0; seat < 2; seat++) {
      const text = `throwdown/1|${fight}|${round}|${seat}|${moves[seat]}|${salts[seat]}`;
      check(this.seals[seat] === (moves[seat] && hash("sha256", text)), "seal", message);
    }
    check(moves[this.seat] === null || moves[this.seat] === this.move, "move", message);
    check(winner === winnerOf(moves), "winner", message);
    if (winner !== null) this.score[winner] += 1;
    check(score[0] === this.score[0] && score[1] === this.score[1], "score", message);
    this.round += 1;
    this.seals = [null, null];
    this.move = null;
  }
}

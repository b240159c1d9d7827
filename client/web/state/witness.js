// What this page saw of one round before its reveal, and whether the reveal agrees with it.
// An alarm must have no honest explanation. There are two: a restart, after which the fight is
// shown again and every seal is new, and a throw from another of the player's tabs.

import { sha256 } from "./sha256.js";

/** @import {Move, Revealed} from "../wire/protocol.js" */
/** @typedef {Pick<Revealed, "round" | "moves" | "salts" | "winner">} Round */
/** @typedef {(string | null)[]} Seals by seat */

/**
 * - `first`: the seals match, and the opponent's was here before the player first threw.
 * - `kept`: the seals match.
 * - `resealed`: they match, but they were changed while the player's throw stood.
 * - `unseen`: a seal never reached this page, so nothing can be said.
 * - `replayed`: the round was thrown again while this page was away.
 * - `overruled`: the player's move is not the one thrown here, but another tab may have been first.
 * - `broken`: the reveal contradicts what the page was told, or what it threw.
 * @typedef {"first" | "kept" | "resealed" | "unseen" | "replayed" | "overruled" | "broken"} Finding
 */

export class Witness {
  /** @type {Seals[]} Those of each stay in the fight. A rejoin begins another. */
  stays = [[null, null]];
  /** The first stay that no known restart has followed. */
  sinceRestart = 0;
  /** @type {Move | null} The player's throw, as far as this page knows it. */
  move = null;
  /** @type {Move | null} The last one made in this tab, unless the server lost it. */
  thrown = null;
  /** Whether there is an honest reason why `thrown` may not be the one that counts. */
  excused = false;
  /** @type {Move | null} What the server said that it held, at the last rejoin. */
  confirmed = null;
  /** Whether the server may have seen a throw of the player's, even one that was then lost. */
  exposed = false;
  /** @type {string | null} The opponent's seal at the moment of that first throw. */
  sealBeforeThrow = null;
  /** @type {"restarted" | "resealed" | "undelivered" | "overruled" | null} */
  upset = null;
  swapped = false;

  /** @param {string} fight @param {number} round @param {number | null} seat */
  constructor(fight, round, seat) {
    this.fight = fight;
    this.round = round;
    this.seat = seat;
  }

  /** The seals that have come since the page last joined the fight. */
  get standing() {
    return this.stays[this.stays.length - 1];
  }

  get hasSeenAnything() {
    return this.exposed || this.stays.flat().some(Boolean);
  }

  /** @param {any} saved by this tab, before a reload */
  restore({ seals, standing: _, ...saved }) {
    // Release 1 kept only the latest seals.
    Object.assign(this, seals && { stays: [seals], thrown: saved.move }, saved);
  }

  /** @param {Move} move */
  threw(move) {
    if (!this.exposed && this.seat !== null) this.sealBeforeThrow = this.#latest(1 - this.seat);
    Object.assign(this, { move, thrown: move, exposed: true, excused: false });
    if (this.upset === "undelivered") this.upset = null;
  }

  /** The throw did not count, so it must not be held against the reveal. */
  refused() {
    if (this.move && this.#ownSeal) this.upset = "overruled";
    Object.assign(this, { move: null, excused: true });
  }

  /** @param {number} seat @param {string} seal */
  sealed(seat, seal) {
    if (this.standing[seat] && this.standing[seat] !== seal) this.swapped = true;
    else if ((this.#latest(seat) ?? seal) !== seal) this.#noteRestart();
    this.standing[seat] = seal;
    this.exposed ||= seat === this.seat;
  }

  /** A refusal may have been lost with the connection. */
  left() {
    if (this.standing.some(Boolean)) this.stays.push([null, null]);
    Object.assign(this, { excused: true, confirmed: null });
  }

  /** @param {Move | null} move what the server holds as the player's throw */
  cameBack(move) {
    if (!move && this.#ownSeal) this.#noteRestart();
    else if (!move && this.move) this.upset = "undelivered";
    else if (move && this.thrown && move !== this.thrown) this.upset = "overruled";
    Object.assign(this, { move, confirmed: move, thrown: move && this.thrown });
    this.exposed ||= move !== null;
  }

  /** @param {Round} round @returns {Finding} */
  judge({ moves, salts }) {
    const shown = moves.map(
      (move, seat) =>
        move && sha256(`throwdown/1|${this.fight}|${this.round}|${seat}|${move}|${salts[seat]}`),
    );
    const own = this.seat === null ? null : moves[this.seat];
    /** @param {Seals} seals */
    const differs = (seals) => seals.some((seal, seat) => seal && seal !== shown[seat]);
    /** One seal that lasted shows that no restart came after it. @param {Seals} seals */
    const binds = (seals) =>
      seals === this.standing || seals.some((seal, seat) => seal && seal === shown[seat]);

    if (this.swapped || this.stays.filter(binds).some(differs)) return "broken";
    if (this.confirmed && this.confirmed !== own) return "broken";
    if (own && this.thrown && own !== this.thrown) return "overruled";
    const revealed = shown.filter(Boolean);
    if (own && this.thrown && revealed.includes(this.sealBeforeThrow)) return "first";
    const seen = this.stays.flat();
    if (revealed.length && revealed.every((seal) => seen.includes(seal))) {
      return this.upset === "resealed" ? "resealed" : "kept";
    }
    return this.stays.slice(this.sinceRestart).some(differs) ? "replayed" : "unseen";
  }

  get #ownSeal() {
    return this.seat === null ? null : this.#latest(this.seat);
  }

  /** @param {number} seat */
  #latest(seat) {
    return this.stays.slice(this.sinceRestart).findLast((seals) => seals[seat])?.[seat] ?? null;
  }

  #noteRestart() {
    this.upset = this.confirmed ? "resealed" : "restarted";
    this.sinceRestart = this.stays.length - 1;
  }
}

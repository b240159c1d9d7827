import { deadlineIn } from "../../device/redraw.js";
import { isMe, state } from "../state.js";

/** @import * as Wire from "../../wire/protocol.js" */

/** A deadline that is told again and again must not make its countdown stutter. */
const JITTER_MS = 400;

/** @param {number | null | undefined} seconds @param {number | null} known */
function deadlineOf(seconds, known) {
  if (seconds == null) return null;
  const told = deadlineIn(seconds);
  return known !== null && Math.abs(told - known) < JITTER_MS ? known : told;
}

/** One party as this page knows it: as a member, or as its big screen. */
export class Party {
  /** @type {Wire.PartyState | null} What everyone sees. In a large party it may be seconds behind. */
  shown = null;
  /** @type {Wire.ContestStatus | null} The player's own part, which is never behind. */
  own = null;
  /** @type {number | null} When the next stage starts, by `shown`. */
  stageAt = null;
  /** @type {number | null} When a showdown's round ends, by `shown`. */
  revealAt = null;
  /** @type {number | null} When the player's next fight or round starts. */
  ownTurnAt = null;
  /** @type {number | null} When this page first saw that the contest was over. */
  endedAt = null;
  /** Whether it saw the contest running before that. */
  sawItEnd = false;
  /** @type {{number: number, deadline: number, sent: Wire.Move | null} | null} The showdown's round that is open to the player. */
  round = null;
  /** @type {(Wire.ShowdownRevealed & {own: Wire.Move | null}) | null} */
  lastReveal = null;
  /** @type {(Wire.Cheered & {until: number, lane: number})[]} */
  cheers = [];
  /** The turn for which the player was last brought here. */
  summonedFor = "";
  /** The fight that they were last called to, whose countdown may start again. */
  calledTo = "";

  /** @param {string} code @param {string} link */
  constructor(code, link) {
    this.code = code;
    this.link = link;
  }

  /** The running one, or else the last. */
  get contest() {
    return this.shown?.contest ?? null;
  }

  get running() {
    return this.contest?.finished ? null : this.contest;
  }

  get isHosted() {
    return this.shown !== null && isMe(this.shown.host);
  }

  get isStillIn() {
    return ["next", "fighting", "bye", "waiting"].includes(this.own?.status ?? "");
  }

  get awaitsThrow() {
    return this.round !== null && !this.round.sent && !this.own?.move;
  }

  /** The contest's latest reveal, from whichever message had it first. */
  get revealed() {
    const { lastReveal: heard, contest } = this;
    const told = contest?.revealed ? { ...contest.revealed, own: null } : null;
    const isHeardNewer =
      heard?.contest === contest?.contest && (heard?.round ?? 0) >= (told?.round ?? 0);
    return isHeardNewer ? heard : told;
  }

  /** @param {string} id */
  hasHeld(id) {
    return [this.own, this.contest, ...(this.shown?.past ?? [])].some(
      (each) => each?.contest === id,
    );
  }

  /** @param {Wire.PartyState} shown */
  show(shown) {
    const [before, now] = [this.contest, shown.contest];
    const isSame = before?.contest === now?.contest;
    if (!now?.finished) this.endedAt = null;
    else if (!isSame || !before?.finished) {
      Object.assign(this, { endedAt: performance.now(), sawItEnd: isSame });
    }
    this.shown = shown;
    this.stageAt = deadlineOf(now?.starts_in, this.stageAt);
    this.revealAt = deadlineOf(now?.seconds_left, this.revealAt);
  }

  /** @param {Wire.ContestStatus} own */
  stand(own) {
    this.own = own;
    this.ownTurnAt = deadlineOf(own.starts_in, this.ownTurnAt);
    if (own.status !== "fighting") this.round = null;
  }

  /** @param {Wire.ShowdownRevealed} revealed */
  reveal(revealed) {
    this.lastReveal = { ...revealed, own: this.own?.move ?? null };
    this.round = null;
  }
}

export const shownParty = () =>
  (state.route.page === "party" && state.parties.get(state.route.id)) || null;

/** @param {string | null} contest */
export const partyOf = (contest) =>
  [...state.parties.values()].find((party) => contest && party.hasHeld(contest));

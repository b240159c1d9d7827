// The player's parties, or a big screen's one, kept in step with the server.
// The first load knows parties only by what this file exports.

import { announce } from "../../device/announcer.js";
import { deadlineIn, isAhead } from "../../device/redraw.js";
import { play } from "../../device/sound.js";
import { keepAwake } from "../../device/wakelock.js";
import { say } from "../../words/words.js";
import { EMOTES } from "../commentary.js";
import { call, notify, report } from "../notices.js";
import { go, isAt } from "../route.js";
import { nothingFollowed, shownFight, state } from "../state.js";
import { verdictOf, whatIsNext } from "./commentary.js";
import { escort } from "./escort.js";
import { Party, partyOf, shownParty } from "./party.js";
import { finalOf, screenedParty } from "./scene.js";

export { openParty, throwInShowdown } from "./actions.js";
export { reminder, wayBackFrom } from "./escort.js";

const CHEER_SECONDS = 3;
const CHEERS_SHOWN = 12;

export function follow() {
  const party = screenedParty();
  if (state.bigScreen) state.bigScreen.fight = party && finalOf(party);
  else if (state.online) escort();
  // A phone that sleeps would miss a contest's start, or lose its next stage on the clock.
  keepAwake(party !== null || shownParty() !== null || isUrgent());
}

/** Whether a dead connection must be noticed within seconds. */
export const isUrgent = () =>
  [...state.parties.values()].some(
    (party) => party.isStillIn || (state.bigScreen && party.running),
  );

/** @param {Party} party */
const linkTo = ({ code }) => ({ label: say("party.open"), href: `#/party/${code}` });

/** Whether the player is looking at the party, or at one of its fights. @param {Party} party */
const isInSight = (party) =>
  party === shownParty() || party === partyOf(shownFight()?.contest ?? null);

/** What happens to the player is told at the top, and they may be far down a list. @param {Party} party */
function showHeadline(party) {
  if (party === shownParty()) scrollTo(0, 0);
}

/**
 * A handler for messages about a party that the page knows.
 * @template {{party: string} | {contest: string}} About @param {(party: Party, message: About) => void} handle
 */
const inParty = (handle) => (/** @type {About} */ message) => {
  const party = "party" in message ? state.parties.get(message.party) : partyOf(message.contest);
  if (party) handle(party, message);
};

/** @param {Party} party @param {{party: string, link: string}} entry */
const keep = (party, { party: code, link }) =>
  state.parties.set(code, Object.assign(party, { link }));

/** @type {import("../asking.js").Handlers} */
const HANDLERS = {
  party_joined(joined) {
    keep(state.parties.get(joined.party) ?? new Party(joined.party, joined.link), joined);
  },

  /** A big screen's `welcome`. All that it shows is told again after it. */
  party_watched(watched) {
    Object.assign(state, { online: true, followed: nothingFollowed() });
    Object.assign(state.account, { localOnly: watched.local_only, refusal: "" });
    keep(screenedParty() ?? new Party(watched.party, watched.link), watched);
  },

  party_left({ party, reason }) {
    state.parties.delete(party);
    if (state.bigScreen) state.account.refusal = say("party.left.closed");
    else (reason === "left" ? notify : report)(say(`party.left.${reason}`));
    if (isAt("party", party)) go("", { replace: true });
  },

  party_state: inParty((party, shown) => {
    const { running, isHosted, shown: before } = party;
    party.show(shown);
    if (before && !isHosted && party.isHosted) notify(say("party.now_host"));
    const { contest } = shown;
    if (state.bigScreen || !before || !contest) return;
    const isNew = contest.contest !== before.contest?.contest;
    if (contest.finished && (running || isNew)) {
      const verdict = say(...verdictOf(contest));
      showHeadline(party);
      if (isInSight(party)) announce(verdict);
      else report(say("party.ended", { name: shown.host, verdict }), linkTo(party));
    } else if (isNew && !party.isStillIn && !isInSight(party)) {
      report(say("party.started", { name: shown.host }), linkTo(party));
    }
  }),

  contest_status: inParty((party, own) => {
    const before = party.own;
    party.stand(own);
    if (own.status === before?.status && own.stage === before.stage) return;
    if (before && own.status === "withdrawn" && before.status !== "withdrawn") showHeadline(party);
    const bout = `${own.contest} ${own.stage}`;
    if (own.status === "next" && own.opponent && bout !== party.calledTo) {
      party.calledTo = bout;
      call(say(...whatIsNext(party)));
    } else if (!["fighting", "over"].includes(own.status)) announce(say(...whatIsNext(party)));
  }),

  showdown_round: inParty((party, { round, seconds_left: seconds }) => {
    party.round = { number: round, deadline: deadlineIn(seconds), sent: null };
    if (party.awaitsThrow) call(say("showdown.call", { round }));
  }),

  showdown_revealed: inParty((party, revealed) => {
    party.reveal(revealed);
    if (!state.bigScreen && party !== shownParty()) return;
    announce(say("showdown.spoken", { ...revealed.counts, count: revealed.still_in }));
    const move = party.lastReveal?.own;
    const isGood = move && revealed.staying.includes(move) === (party.contest?.goal === "winner");
    play(move ? (isGood ? "won" : "lost") : "drew");
  }),

  cheered: inParty((party, cheer) => {
    if (!(cheer.emote in EMOTES)) return;
    const others = party.cheers.filter(({ until }) => isAhead(until)).slice(1 - CHEERS_SHOWN);
    party.cheers = [...others, { ...cheer, until: deadlineIn(CHEER_SECONDS), lane: Math.random() }];
  }),
};

/** @param {import("../../wire/protocol.js").Message} message */
export const receive = (message) => HANDLERS[message.type]?.(/** @type {never} */ (message));

// The player's own fight and the one on screen, kept in step with the server.

import { announce } from "../device/announcer.js";
import { deadlineIn, isAhead, redraw } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { stored } from "../device/storage.js";
import { send, whenAnswered } from "../wire/connection.js";
import { inFormat, say } from "../words/words.js";
import { refreshAnswers, whyFailed } from "./answers.js";
import { countFight } from "./carry.js";
import { stopWaiting } from "./challenges.js";
import { about, EMOTES, lastChance, resultOf, spoken } from "./commentary.js";
import { Fight } from "./fight.js";
import { call, dismissNotices, notify, report } from "./notices.js";
import { go, isAt } from "./route.js";
import { loadHands } from "./solo.js";
import { isMe, liveFight, shownFight, shownFightId, state } from "./state.js";
import { dropHeldThrows } from "./throwing.js";

/** @import {Handlers, Refusals} from "./asking.js" */

const EMOTE_SECONDS = 3;
const RESULT_SECONDS = 3;
const OVERDUE_MS = 1500;

/** @param {string} fight */
function watch(fight) {
  state.followed.watches.add(fight);
  send({ type: "watch", fight });
}

/** A sleeping device's clock stands still, so ask how the round is really doing. */
export function refreshFight() {
  const fight = liveFight() ?? shownFight();
  if (!state.online || !fight) return;
  // A throw that crossed the answer would look lost.
  fight.open = false;
  watch(fight.id);
}

/** A round that outlasts its countdown has had its clock stand still, so ask what is left of it. */
export function followClock() {
  const fight = liveFight() ?? shownFight();
  if (!fight?.open || !fight.clock || fight.clock.doubted) return;
  if (isAhead(fight.clock.deadline + OVERDUE_MS)) return;
  fight.clock.doubted = true;
  watch(fight.id);
}

/** Watch the fight at this address, and no other. */
export function followFight() {
  const { fights, followed, live } = state;
  const id = shownFightId();
  const shown = shownFight();
  if (shown && !document.hidden && !isAhead(shown.staleAt)) {
    shown.staleAt = Infinity;
    followed.fight = null;
  }
  if (id === followed.fight) return;
  for (const fight of fights.values()) {
    if (fight.id === id || fight.id === live) continue;
    if (fight.seat === null && !fight.ending) send({ type: "unwatch", fight: fight.id });
    fights.delete(fight.id);
  }
  followed.fight = id;
  if (id !== null && id !== live) watch(id);
}

/** @param {string | null} id */
export function setLive(id) {
  state.live = id;
  stored.set("fight", id);
}

/** @param {Fight} fight */
export function summon(fight) {
  state.summons = fight.id;
  dismissNotices(({ until, link }) => until !== null || link !== undefined);
  call(say(...inFormat("call.fight", fight.format, { name: fight.opponent })));
  if (fight.casual) announce(say("casual.label"));
}

/** @param {string | number} id */
const isUnseenHand = (id) => loadHands().data?.played.some(({ fight }) => fight === id);

/** Take the player to their fight, once they have had time to read the result of the last. */
export function followSummons() {
  const { summons, route } = state;
  if (summons === null) {
    // An invite that has been used leads its two players to its fight, and offers it to others.
    const used = state.visit.answers.get(`invites/${route.id}`)?.answer.failure?.args?.fight;
    if (used && (used === state.live || route.id === state.lastHand || isUnseenHand(used)))
      go(`fight/${used}`, { replace: true });
    return;
  }
  const secondsAllowed = (liveFight()?.clock?.seconds ?? Infinity) / 3;
  const lingers = secondsAllowed >= RESULT_SECONDS && isAhead(state.lingerUntil);
  if (lingers && shownFight()?.ending) return;
  state.summons = null;
  if (!isAt("fight", summons)) go(`fight/${summons}`, { replace: route.page === "invite" });
}

/** Another tab's throw may have counted instead. If so, this tab's is refused before any later ping is answered. @param {Fight} fight @param {number} round */
function askWhoseThrowCounted(fight, round) {
  whenAnswered(() => {
    if (fight.audit.doubts.has(round)) play("alarm");
    fight.audit.throwAnswered(round);
    redraw();
  });
}

/** A fight may be shown again at any time, with or without the player's throw. @param {Fight} fight @param {import("../wire/protocol.js").FightJoined} joined */
function rejoin(fight, joined) {
  const { round, hasThrown } = fight;
  fight.rejoin(joined);
  if (!hasThrown || joined.move || fight.round !== round) return;
  // Either the throw is lost, or it crossed this message and its receipt is yet to come.
  if (fight.awaitsReceipt) whenAnswered(() => fight.awaitsReceipt && refreshFight());
  else dropHeldThrows(fight);
}

/** @param {string} id */
export const resultLink = (id) => ({ label: say("fight.see_result"), href: `#/fight/${id}` });

/** @param {Fight} fight @param {import("../wire/protocol.js").FightEnded} ending @param {boolean} wasOwn */
async function tellResult(fight, ending, wasOwn) {
  const isInSight = fight === shownFight();
  const solo =
    (fight.daily || fight.rung) && fight.seat !== null
      ? await import("./verdicts.js").then(({ soloResult }) => soloResult(fight)).catch(() => null)
      : null;
  const { title, detail, tune } = { ...resultOf(fight, ending), ...solo };
  announce(`${title} ${detail}`);
  if (!wasOwn) return;
  if (!isInSight) report(title, resultLink(fight.id));
  play(tune);
}

/**
 * A handler for messages about a fight that the page knows.
 * @template {{fight: string}} About @param {(fight: Fight, message: About) => void} handle
 */
const inFight = (handle) => (/** @type {About} */ message) => {
  const fight = state.fights.get(message.fight);
  if (fight) handle(fight, message);
};

/** @type {Handlers} */
export const handlers = {
  fight_joined(joined) {
    const id = joined.fight;
    const wasRequested = state.followed.watches.delete(id);
    const known = state.fights.get(id);
    if (known) return rejoin(known, joined);
    // Whoever left a hand is not in its fight, and only watches.
    const seat = joined.fighters.findIndex((each, at) => isMe(each) && !(joined.hand && at === 0));
    const fight = new Fight(joined, seat < 0 ? null : seat);
    state.fights.set(id, fight);
    if (wasRequested || seat < 0 || id === state.live || id === state.lastFought) return;
    setLive(id);
    stopWaiting(joined.challenge);
    summon(fight);
  },

  fighters_changed: inFight((fight, { fighters }) => {
    fight.fighters = fighters;
  }),

  rematched: inFight((fight, { rematch }) => {
    fight.rematch = rematch;
  }),

  round_started: inFight((fight, started) => {
    const isNew = started.round !== fight.lastOpened;
    fight.start(started);
    if (isNew && fight.isOnLastChance) call(lastChance(fight));
  }),

  sealed: inFight((fight, sealed) => {
    fight.audit.sealed(sealed);
    if (fight.awaitsThrow && !fight.opponent.bot && !fight.hand)
      announce(say("standing.they_threw"));
  }),

  revealed: inFight((fight, round) => {
    if (round.round !== fight.round) return refreshFight();
    fight.reveal(round);
    announce(spoken(fight, round));
    const { doubts, findings } = fight.audit;
    if (doubts.has(round.round)) askWhoseThrowCounted(fight, round.round);
    if (findings.get(round.round) === "broken") play("alarm");
    else if (round.winner === null) play("drew");
    else play(round.winner === fight.sides[0] ? "won" : "lost");
  }),

  bot_reacted: inFight((fight, reaction) => {
    fight.reaction = reaction;
  }),

  emoted: inFight((fight, { seat, emote }) => {
    if (!(emote in EMOTES)) return;
    fight.emotes[seat] = { emote, until: deadlineIn(EMOTE_SECONDS) };
    announce(about(fight, seat, "fight.emoted", { emote: say(`emote.${emote}`) }));
    play("emote");
  }),

  fight_ended: inFight((fight, ending) => {
    const wasKnown = fight.ending !== null;
    fight.end(ending);
    if (wasKnown) return;
    const wasOwn = fight.id === state.live;
    tellResult(fight, ending, wasOwn);
    if (!wasOwn) return;
    setLive(null);
    state.lastFought = fight.id;
    for (const path of ["daily", "ladder", "tells"]) refreshAnswers(path);
    countFight(ending.ratings !== null);
    if (fight === shownFight() && !ending.stopped) state.lingerUntil = deadlineIn(RESULT_SECONDS);
  }),
};

/** @type {Refusals} */
export const refusals = {
  throw(error) {
    // It doesn't name its fight, which may be over by now.
    for (const fight of state.fights.values()) fight.audit.throwRefused(error);
    refreshFight();
    // The result itself explains a throw that came after the fight.
    if (liveFight()) notify(whyFailed(error));
  },

  watch(error) {
    const [id] = state.followed.watches;
    state.followed.watches.delete(id);
    if (isAt("fight", id)) state.visit.refusal = error;
  },

  unwatch() {},
};

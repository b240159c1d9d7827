// The player's own fight and the one on screen, kept in step with the server.

import { announce } from "../device/announcer.js";
import { deadlineIn } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { stored } from "../device/storage.js";
import { send } from "../wire/connection.js";
import { inFormat, say } from "../words/words.js";
import { whyFailed } from "./answers.js";
import { acceptAsWished, stopWaiting } from "./challenges.js";
import { about, EMOTES, resultOf, spoken } from "./commentary.js";
import { Fight } from "./fight.js";
import { dismissNotice, notify } from "./notices.js";
import { go, isAt } from "./route.js";
import { isMe, liveFight, shownFight, state } from "./state.js";

/** @import {Handlers, Refusals} from "./asking.js" */

const EMOTE_SECONDS = 3;

/** @param {string} fight */
function watch(fight) {
  state.followed.watches.add(fight);
  send({ type: "watch", fight });
}

/** A sleeping device's clock stands still, so ask how the round is really doing. */
export function refreshFight() {
  const fight = liveFight() ?? shownFight();
  if (!state.online || !fight || fight.ending) return;
  // A throw that crossed the answer would look lost.
  fight.open = false;
  watch(fight.id);
}

/** Watch the fight at this address, and no other. */
export function followFight() {
  const { route, fights, followed, live } = state;
  const id = route.page === "fight" ? route.id : null;
  if (id === followed.fight) return;
  for (const fight of fights.values()) {
    if (fight.id === id || fight.id === live) continue;
    if (fight.seat === null && !fight.ending) send({ type: "unwatch", fight: fight.id });
    // Keep what the page witnessed of the player's own fights, which the server can't give back.
    if (!fight.ending || !fight.findings.size || fight.seat === null) fights.delete(fight.id);
  }
  followed.fight = id;
  if (id !== null && id !== live && !fights.get(id)?.ending) watch(id);
}

/** @param {string | null} id */
export function setLive(id) {
  state.live = id;
  stored.set("fight", id);
}

/** Take the player to their fight. @param {Fight} fight */
export function summon(fight) {
  go(`fight/${fight.id}`, { replace: state.route.page === "invite" });
  dismissNotice();
  play("call");
  announce(say(...inFormat("call.fight", fight.format, { name: fight.opponent })));
}

/** @param {string} id */
export const resultLink = (id) => ({ label: say("fight.see_result"), href: `#/fight/${id}` });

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
    if (known) return known.rejoin(joined);
    const seat = joined.fighters.findIndex(isMe);
    const fight = new Fight(joined, seat < 0 ? null : seat);
    state.fights.set(id, fight);
    if (wasRequested || seat < 0 || id === state.live) return;
    setLive(id);
    stopWaiting(joined.challenge);
    summon(fight);
  },

  round_started: inFight((fight, started) => fight.start(started)),

  sealed: inFight((fight, sealed) => {
    fight.seal(sealed);
    if (fight.awaitsThrow && !fight.opponent.bot) announce(say("standing.they_threw"));
  }),

  revealed: inFight((fight, round) => {
    if (round.round !== fight.round) return refreshFight();
    fight.reveal(round);
    announce(spoken(fight, round));
    if (fight.findings.get(round.round) === "broken") play("alarm");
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
    fight.end(ending);
    const { title, detail } = resultOf(fight, ending);
    announce(`${title} ${detail}`);
    if (fight.id !== state.live) return;
    setLive(null);
    if (fight !== shownFight()) notify(title, resultLink(fight.id));
    if (ending.stopped || ending.winner === null) play("drew");
    else play(ending.winner === fight.seat ? "victory" : "defeat");
    acceptAsWished();
  }),
};

/** @type {Refusals} */
export const refusals = {
  throw(error) {
    const fight = liveFight();
    // It did not count, so it must not be held against the reveal.
    if (fight && error.code !== "wrong_round") fight.witness.move = null;
    refreshFight();
    notify(whyFailed(error));
  },

  watch(error) {
    const [id] = state.followed.watches;
    state.followed.watches.delete(id);
    if (isAt("fight", id)) state.visit.refusal = error;
  },

  unwatch() {},
};

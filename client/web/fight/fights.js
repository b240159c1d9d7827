// The player's own fight and the one on screen, kept in step with the server.

import { announce } from "../device/announcer.js";
import { deadlineIn } from "../device/redraw.js";
import { play } from "../device/sound.js";
import { stored } from "../device/storage.js";
import { account, isMe } from "../player/account.js";
import { dismissNotice, notify } from "../shell/notices.js";
import { go, isAt, onRoute, route } from "../shell/route.js";
import { formatText, isolated } from "../shell/words.js";
import { on, send } from "../wire/connection.js";
import {
  EMOTES,
  nameOf,
  outcomeOf,
  reasonOf,
  resultOf,
  scoreText,
  throwsOf,
} from "./commentary.js";
import { Fight } from "./fight.js";

const EMOTE_SECONDS = 3;

/** @type {Map<string, Fight>} */
const fights = new Map();
/** @type {Map<string, import("../wire/protocol.js").Messages["error"]>} Why one can't be shown. */
export const refusedFights = new Map();
/** Fights asked for by `watch`, oldest first: their `fight_joined` is not the start of one. */
const requested = new Set();
/** @type {string | null} */
let liveId = null;
/** @type {string | null} */
let watchedId = null;
/** @type {string | null} A fight that was already going when this page connected. */
let resumedId = null;
let playerId = "";

export const liveFight = () => (liveId && fights.get(liveId)) || null;
export const shownFight = () => (route.page === "fight" && fights.get(route.id)) || null;

/** @param {string} id */
function watch(id) {
  requested.add(id);
  send("watch", { fight: id });
}

/** A sleeping device's clock stands still, so ask how the round is really doing. */
export function refreshFight() {
  const fight = liveFight() ?? shownFight();
  if (!account.online || !fight || fight.ending) return;
  // A throw that crossed the answer would look lost.
  fight.open = false;
  watch(fight.id);
}

function followRoute() {
  const id = route.page === "fight" ? route.id : null;
  if (!account.online || id === watchedId) return;
  for (const fight of fights.values()) {
    if (fight.id === id || fight.id === liveId) continue;
    if (fight.seat === null && !fight.ending) send("unwatch", { fight: fight.id });
    // Keep what the page witnessed of the player's own fights, which the server can't give back.
    if (!fight.ending || !fight.findings.size || fight.seat === null) fights.delete(fight.id);
  }
  watchedId = id;
  refusedFights.clear();
  if (id !== null && id !== liveId && !fights.get(id)?.ending) watch(id);
}

/** @param {string | null} id */
function setLive(id) {
  liveId = id;
  stored.set("fight", id);
}

/**
 * @template {"round_started" | "sealed" | "revealed" | "bot_reacted" | "emoted" | "fight_ended"} Type
 * @param {Type} type
 * @param {(fight: Fight, message: import("../wire/protocol.js").Messages[Type]) => void} listener
 */
function onFight(type, listener) {
  on(type, (message) => {
    const fight = fights.get(message.fight);
    if (fight) listener(fight, message);
  });
}

onRoute(followRoute);

on("closed", () => {
  for (const fight of fights.values()) fight.open = false;
});

on("welcome", ({ fight, player }) => {
  if (!account.online) return;
  const left = stored.get("fight");
  if (playerId && playerId !== player.id) fights.clear();
  else if (left && left !== fight && !isAt("fight", left)) {
    notify("Your fight ended while you were away.", { label: "Result", href: `#/fight/${left}` });
  }
  playerId = player.id;
  setLive(fight);
  resumedId = fight;
  watchedId = null;
  requested.clear();
  followRoute();
});

on("fight_joined", (joined) => {
  const id = joined.fight;
  const wasRequested = requested.delete(id);
  const known = fights.get(id);
  if (known) return known.rejoin(joined);
  const seat = joined.fighters.findIndex(isMe);
  const fight = new Fight(joined, seat < 0 ? null : seat);
  fights.set(id, fight);
  if (wasRequested || seat < 0) return;
  setLive(id);
  if (id === resumedId && route.page !== "") return;
  go(`fight/${id}`, { replace: route.page === "invite" });
  dismissNotice();
  play("call");
  announce(`Fight against ${isolated(fight.opponent)}, ${formatText(fight.format)}.`);
});

onFight("round_started", (fight, started) => fight.start(started));

onFight("sealed", (fight, sealed) => {
  fight.seal(sealed);
  if (fight.awaitsThrow && !fight.opponent.bot) announce("They have thrown.");
});

onFight("revealed", (fight, round) => {
  if (round.round !== fight.round) return refreshFight();
  fight.reveal(round);
  const said = [throwsOf(fight, round), reasonOf(round), outcomeOf(fight, round), scoreText(fight)];
  announce(`${said.join(". ")}.`);
  if (fight.findings.get(round.round) === "broken") play("alarm");
  else if (round.winner === null) play("drew");
  else play(round.winner === fight.sides[0] ? "won" : "lost");
});

onFight("bot_reacted", (fight, reaction) => {
  fight.reaction = reaction;
});

onFight("emoted", (fight, { seat, emote }) => {
  if (!(emote in EMOTES)) return;
  fight.emotes[seat] = { emote, until: deadlineIn(EMOTE_SECONDS) };
  announce(`${nameOf(fight, seat)}: ${EMOTES[emote].label}`);
  play("emote");
});

onFight("fight_ended", (fight, ending) => {
  fight.end(ending);
  const { title, detail } = resultOf(fight, ending);
  announce(`${title} ${detail}`);
  if (fight.id !== liveId) return;
  setLive(null);
  if (fight !== shownFight()) notify(title, { label: "Result", href: `#/fight/${fight.id}` });
  if (ending.stopped || ending.winner === null) play("drew");
  else play(ending.winner === fight.seat ? "victory" : "defeat");
});

on("error", (error) => {
  if (error.request === "throw") {
    const fight = liveFight();
    // It did not count, so it must not be held against the reveal.
    if (fight && error.code !== "wrong_round") fight.witness.move = null;
    refreshFight();
  } else if (error.request === "watch") {
    const [id] = requested;
    requested.delete(id);
    refusedFights.set(id, error);
  }
});

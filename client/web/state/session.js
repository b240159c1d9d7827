// The life of a connection: hello, the greeting, and then each message as it comes.

import { redraw } from "../device/redraw.js";
import { connect, listenWith, wake, whenAnswered } from "../wire/connection.js";
import { followAccount, hello, helloRefused, lostToAnotherTab } from "./account.js";
import { refreshAnswers } from "./answers.js";
import { followSignInLink } from "./carry.js";
import { followClock, followFight, followSummons, refreshFight } from "./fights.js";
import { followLobby, followPresence } from "./lobby.js";
import { followParties } from "./partying.js";
import { askForPreferences, followPreferences } from "./peace.js";
import { receive } from "./receive.js";
import { followReplay } from "./replay.js";
import { keepBeliefs, square } from "./square.js";
import { liveFight, shownFight, state } from "./state.js";
import { dropHeldThrows, followHeldThrows } from "./throwing.js";

/** @import {Message, Welcome} from "../wire/protocol.js" */

export function startSession() {
  listenWith({ opened, closed, failed, received, isUrgent });
}

/** Before each drawing: do what the address, the time and the tab's visibility call for. */
export function follow() {
  followParties();
  followSignInLink();
  followAccount();
  followSummons();
  followReplay();
  if (!state.online) return;
  followFight();
  followClock();
  if (state.bigScreen) return;
  followPresence();
  followPreferences();
  followLobby();
  followHeldThrows();
  keepBeliefs();
}

/** The device may have slept while the tab was hidden. */
export function comeBack() {
  wake();
  refreshFight();
  refreshAnswers("daily");
}

function opened() {
  state.line = "open";
  hello();
  redraw();
}

function closed() {
  Object.assign(state, { online: false, greeting: null, partyNews: [] });
  for (const fight of state.fights.values()) {
    fight.open = false;
    dropHeldThrows(fight);
  }
  redraw();
}

/** @param {typeof state.line} status */
function failed(status) {
  state.line = status;
  redraw();
}

/** @param {Message} message */
function received(message) {
  if (message.type === "welcome") welcomed(message);
  else if (state.greeting && message.type !== "signed_out") state.greeting.push(message);
  else if (!state.online && message.type === "error") helloRefused(message);
  else receive(message);
  redraw();
}

/** What follows a `welcome` is gathered first, so that no screen is drawn from half of it. @param {Welcome} welcome */
function welcomed(welcome) {
  if (lostToAnotherTab()) return connect();
  /** @type {Message[]} */
  const news = [];
  state.greeting = news;
  askForPreferences();
  whenAnswered(() => {
    state.greeting = null;
    square(welcome, news);
    redraw();
  });
}

function isUrgent() {
  const { waiting, invite, waitingForFriend } = state.challenges;
  const mayStart =
    waiting || (invite && !document.hidden) || state.asked.length || state.partying?.isUrgent();
  return Boolean(liveFight() || mayStart || waitingForFriend || shownFight()?.ending === null);
}

// The one step that squares the state with the server, after every `welcome`.

import { stored, storedForTab } from "../device/storage.js";
import { loadWords, say } from "../words/words.js";
import { signIn } from "./account.js";
import { refreshAnswers } from "./answers.js";
import { ask } from "./asking.js";
import { isKnown, termsOf } from "./challenges.js";
import { resultLink, setLive, summon } from "./fights.js";
import { report } from "./notices.js";
import { isBlocked, SWITCHES } from "./peace.js";
import { receive } from "./receive.js";
import { isAt } from "./route.js";
import { liveFight, noChallenges, noPreferences, nothingFollowed, state } from "./state.js";

/** @import {Message, Welcome} from "../wire/protocol.js" */
/** @import {Wish} from "./asking.js" */
/** @typedef {ReturnType<typeof beliefs> & {reloaded?: boolean}} Beliefs */

/** What this tab is showing the player, or waiting to hear. */
function beliefs() {
  const { account, challenges, live, asked } = state;
  return { player: account.player, ...challenges, live, asked };
}

/** So that a reload, too, can say what changed. */
export const keepBeliefs = () => storedForTab.set("beliefs", beliefs());

/**
 * Drop all that the server owns, take in what it has just told, and account for the difference.
 * @param {Welcome} welcome @param {Message[]} news all that followed it
 */
export function square(welcome, news) {
  /** @type {Beliefs} */
  const before = state.account.player
    ? beliefs()
    : { ...beliefs(), ...storedForTab.get("beliefs"), reloaded: true };
  const isSamePlayer = before.player?.id === welcome.player.id;
  const lastFight = welcome.token === stored.get("token") && (before.live ?? stored.get("fight"));

  if (!isSamePlayer) Object.assign(state, { fights: new Map(), preferences: noPreferences() });
  state.community = { title: welcome.title, about: welcome.about };
  Object.assign(state, { challenges: noChallenges(), followed: nothingFollowed(), asked: [] });
  state.parties = new Map();
  state.online = true;
  signIn(welcome);
  setLive(welcome.fight);
  for (const message of news) receive(message);
  refreshAnswers();

  const fight = liveFight();
  const isNewFight = fight !== null && fight.id !== before.live;
  // A tab that has just been opened stays at the address that the player chose.
  if (isNewFight && (isSamePlayer || state.route.page === "")) summon(fight);
  if (lastFight && lastFight !== state.live && !isAt("fight", lastFight)) {
    report(say("fight.ended_away"), resultLink(lastFight));
  }
  if (!isSamePlayer) return;
  for (const asked of before.asked) {
    const { request, refused, settled } = asked;
    if (request.type === "leave_hand" || request.type === "dismiss_hand" || asked.hand) {
      if (!refused) squareLater(asked);
      continue;
    }
    const worked = !refused && tookEffect(request, before, isNewFight);
    if (!worked && !refused) {
      const isAboutParty = request.type === "open_party" || "party" in request;
      report(say(isAboutParty ? "lost.party" : `lost.${request.type}`));
    }
    settled?.(worked);
  }
  if (!isNewFight) resumeWaits(before);
}

/** @param {import("./asking.js").Asked} asked */
const squareLater = (asked) =>
  Promise.all([import("./hands.js"), loadWords(".solo")]).then(
    ([{ squareHand }]) => squareHand(asked),
    () => report(say("lost.hand")),
  );

/** For a request that the last connection never answered. @param {Wish} request @param {Beliefs} before @param {boolean} isNewFight */
function tookEffect(request, before, isNewFight) {
  const { waiting, invite, waitingForFriend } = state.challenges;
  switch (request.type) {
    case "challenge":
    case "rematch":
      if ("invite" in request) return invite !== null;
      return isNewFight || (waiting !== null && waiting.challenge !== before.waiting?.challenge);
    case "accept":
      return isNewFight || waitingForFriend?.challenge === request.challenge;
    case "play_daily":
      return Boolean(liveFight()?.daily);
    case "play_rung":
    case "skip_wait":
      return isNewFight;
    case "cancel":
    case "decline":
      return !isKnown(request.challenge);
    case "resign":
      return state.live !== request.fight;
    case "rename":
      return state.account.player?.name !== before.player?.name;
    case "remember":
      return state.account.remember === request.on;
    case "block":
    case "unblock":
      return isBlocked({ id: request.player }) === (request.type === "block");
    case "prefer":
      return SWITCHES.every((key) => !(key in request) || request[key] === state.preferences[key]);
    default:
      return false;
  }
}

/** Take up again each wait that the drop ended, or say that it is over. @param {Beliefs} before */
function resumeWaits({ waiting, invite, waitingForFriend: held, asked, reloaded }) {
  /** @param {{challenge: string}} wait */
  const vanished = ({ challenge }) =>
    !isKnown(challenge) &&
    !asked.some(({ request }) => "challenge" in request && request.challenge === challenge);

  if (held && vanished(held)) {
    if (isAt("invite", held.challenge)) ask({ type: "accept", challenge: held.challenge });
    else report(say("gone.hold", { name: held.by }), inviteLink(held));
  }
  if (waiting && vanished(waiting) && !state.challenges.waiting) {
    if (waiting.to) report(say("gone.challenge", { name: waiting.to }));
    else if (reloaded) report(say("gone.search"));
    else ask({ type: "challenge", ...termsOf(waiting) });
  }
  if (invite && vanished(invite) && !isAt("invite", invite.challenge)) {
    report(say("gone.invite"), inviteLink(invite));
  }
}

/** @param {{challenge: string}} invite */
const inviteLink = ({ challenge }) => ({ label: say("gone.open"), href: `#/invite/${challenge}` });

// The one step that squares the state with the server, after every `welcome`.

import { stored } from "../device/storage.js";
import { send } from "../wire/connection.js";
import { say } from "../words/words.js";
import { signIn } from "./account.js";
import { resultLink, setLive, summon } from "./fights.js";
import { notify } from "./notices.js";
import { receive } from "./receive.js";
import { isAt } from "./route.js";
import { isMe, liveFight, noChallenges, nothingFollowed, state } from "./state.js";

/** @import {Message, Welcome} from "../wire/protocol.js" */

/**
 * Drop all that the server owns, take in what it has just told, and deal with the difference.
 * @param {Welcome} welcome @param {Message[]} news all that followed it
 */
export function square(welcome, news) {
  const isSamePlayer = !state.account.player || isMe(welcome.player);
  const before = { ...state.challenges, fight: isSamePlayer && stored.get("fight") };
  const wasKnown = state.fights.has(welcome.fight ?? "");

  if (!isSamePlayer) state.fights.clear();
  Object.assign(state, { online: true, challenges: noChallenges(), followed: nothingFollowed() });
  signIn(welcome);
  setLive(welcome.fight);
  for (const message of news) receive(message);

  const fight = liveFight();
  if (fight && !wasKnown && state.route.page === "") summon(fight);
  else if (before.fight && before.fight !== state.live && !isAt("fight", before.fight)) {
    notify(say("fight.ended_away"), resultLink(before.fight));
  }
  if (fight) return;
  // A drop ends a hold or a search, but the player is still looking at it.
  const { waiting, waitingForFriend: held } = before;
  if (held && state.route.page === "invite") send({ type: "accept", challenge: held.challenge });
  else if (waiting?.kind === "open") send({ type: "challenge", ...waiting.format });
}

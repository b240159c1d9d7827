// The way in to `party/`, which is fetched when somebody first needs it.

import { redraw } from "../device/redraw.js";
import { disconnect } from "../wire/connection.js";
import { loadWords, say } from "../words/words.js";
import { tryAgain } from "./account.js";
import { report } from "./notices.js";
import { go, isAt } from "./route.js";
import { state } from "./state.js";

export async function loadParties() {
  if (state.partying) return state.partying;
  [state.partying] = await Promise.all([import("./party/parties.js"), loadWords(".party")]);
  for (const message of state.partyNews.splice(0)) state.partying.receive(message);
  redraw();
  return state.partying;
}

const sayNotLoaded = () => report(say("load.no_parties"));

export const startParty = () => loadParties().then(({ openParty }) => openParty(), sayNotLoaded);

/** @param {import("../wire/protocol.js").Message} message */
export function receivePartyNews(message) {
  if (state.partying) state.partying.receive(message);
  else if (/^(party|contest|showdown)_/.test(message.type) && state.partyNews.push(message) === 1) {
    loadParties().catch(sayNotLoaded);
  }
}

export function followParties() {
  const { page, id } = state.route;
  // A connection is a player's or a big screen's, so a change of part takes a new one.
  if ((page === "screen" ? id : undefined) !== state.bigScreen?.code) {
    disconnect();
    tryAgain();
    state.bigScreen = page === "screen" ? { code: id, fight: null } : null;
    state.account.player = state.live = state.summons = null;
    state.parties = new Map();
    state.fights.clear();
  }
  // The server reads a code however it was typed, and answers with the true one.
  const code = state.visit.answers.get(`parties/${id}`)?.answer.data?.party;
  if (code && !isAt("party", code)) go(`party/${code}`, { replace: true });
  state.partying?.follow();
}

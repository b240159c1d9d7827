import { liveFight, state } from "../../state/state.js";
import { say } from "../../words/words.js";

/** Whatever wants the player most comes first, to be read on a background tab. @param {string} screen */
export function tabTitle(screen) {
  const page = urgentNews() ?? screen;
  return page ? say("title.page", { page, lobby: lobbyName() }) : lobbyName();
}

export const lobbyName = () => state.community.title ?? say("app.name");

function urgentNews() {
  const { friendWaiting, incoming } = state.challenges;
  const fight = liveFight();
  if (friendWaiting) return say("title.friend_waiting", { name: friendWaiting.accepter });
  if (incoming.length) return say("title.challenged", { name: incoming[0].by });
  if (!fight?.awaitsThrow) return null;
  return say(fight.round === 1 ? "title.fight" : "title.throw", { name: fight.opponent });
}

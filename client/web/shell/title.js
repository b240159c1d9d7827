import { liveFight } from "../fight/fights.js";
import { challenges } from "../lobby/challenges.js";
import { isolated } from "./words.js";

/** Whatever wants the player most comes first, to be read on a background tab. @param {string} page */
export function tabTitle(page) {
  return [urgentNews() ?? page, "Throwdown"].filter(Boolean).join(" · ");
}

function urgentNews() {
  const { friendWaiting, incoming } = challenges;
  const fight = liveFight();
  if (friendWaiting) return `🔔 ${isolated(friendWaiting.accepter)} is waiting for you`;
  if (incoming.length) return `🔔 ${isolated(incoming[0].by)} challenges you`;
  if (!fight?.awaitsThrow) return null;
  return `🔔 ${fight.round === 1 ? "Fight!" : "Your throw"} vs ${isolated(fight.opponent)}`;
}

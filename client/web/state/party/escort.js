// Takes an entrant to their party when their turn is near, and back to it after each fight.

import { deadlineIn, isAhead } from "../../device/redraw.js";
import { go, isAt } from "../route.js";
import { liveFight, shownFight, state } from "../state.js";
import { whatIsNext } from "./commentary.js";
import { partyOf, shownParty } from "./party.js";

/** @import {Party} from "./party.js" */

const RESULT_SECONDS = 3;

/** @type {{fight: string, leaveAt: number | null} | null} The contest's fight that the player has yet to come back from. */
let outing = null;

export function escort() {
  const live = liveFight();
  if (live?.contest) outing = { fight: live.id, leaveAt: null };
  if (live || !bringBack()) return;
  for (const party of state.parties.values()) bringIn(party);
}

/** False while the player is still reading the result. */
function bringBack() {
  const fight = shownFight();
  if (fight && fight.id === outing?.fight) {
    if (fight.ending) outing.leaveAt ??= deadlineIn(RESULT_SECONDS);
    const party = partyOf(fight.contest);
    if (!party?.awaitsThrow && (outing.leaveAt === null || isAhead(outing.leaveAt))) return false;
    if (party) go(`party/${party.code}`, { replace: true });
  }
  outing = null;
  return true;
}

/** Once for each turn, so that they can still look elsewhere. @param {Party} party */
function bringIn(party) {
  const { own, code } = party;
  if (!own || !(own.status === "next" || party.awaitsThrow)) return;
  const turn = `${own.contest} ${own.stage} ${own.status}`;
  if (turn === party.summonedFor) return;
  party.summonedFor = turn;
  if (isAt("party", code)) scrollTo(0, 0);
  else go(`party/${code}`);
}

/** For the result of one of its fights. @param {string} contest */
export function wayBackFrom(contest) {
  const party = partyOf(contest);
  return party && { code: party.code, next: party.own?.contest === contest && whatIsNext(party) };
}

/** For an entrant who is looking at something else. */
export function reminder() {
  const party = [...state.parties.values()].find((each) => each.isStillIn);
  const fight = shownFight();
  const isToldByResult = fight?.ending && fight.contest === party?.own?.contest;
  if (!party || party === shownParty() || liveFight() || isToldByResult) return null;
  return { code: party.code, next: whatIsNext(party) };
}

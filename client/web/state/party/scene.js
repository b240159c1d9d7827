// What a party's big screen shows.

import { isAhead } from "../../device/redraw.js";
import { state } from "../state.js";

/** @import {Party} from "./party.js" */

const LAST_THROW_MS = 4000;
const PODIUM_MS = 120_000;

export const screenedParty = () => (state.bigScreen && [...state.parties.values()][0]) || null;

/** The deciding throw gets its moment before the podium, and the door its turn after. @param {Party} party */
export function sceneOf({ contest, endedAt, sawItEnd }) {
  if (!contest || contest.called_off) return "door";
  if (endedAt === null || (sawItEnd && isAhead(endedAt + LAST_THROW_MS))) return "contest";
  return isAhead(endedAt + PODIUM_MS) ? "podium" : "door";
}

/** The fight to show at full size: a final, or all that a league of two has. @param {Party} party */
export function finalOf(party) {
  const { contest } = party;
  if (!contest || sceneOf(party) !== "contest" || contest.stage !== contest.stages) return null;
  const bouts = contest.bouts.filter(({ stage }) => stage === contest.stage);
  return bouts.length === 1 ? bouts[0].fight : null;
}

// The name that the player is typing. It is theirs only once the server has taken it.

import { say } from "../words/words.js";
import { whyFailed } from "./answers.js";
import { ask } from "./asking.js";
import { notify } from "./notices.js";
import { state } from "./state.js";

/** @param {string | null} typed null gives the field back to the player's true name */
export function typeName(typed) {
  Object.assign(state.visit, { typedName: typed, nameProblem: "" });
}

/** @param {() => void} [next] what must not go ahead under any other name */
export function saveName(next) {
  const { visit } = state;
  const name = visit.typedName;
  if (!name?.trim() || name === state.account.player?.name) {
    typeName(null);
    return next?.();
  }
  /** @param {boolean} worked */
  const settled = (worked) => {
    if (visit.typedName === name && !visit.nameProblem) visit.typedName = null;
    if (worked) next?.();
    else if (next && visit.nameProblem) notify(say("account.name.first"));
  };
  // Leaving the field and pressing Play come together, in that order.
  ask({ type: "rename", name }, settled);
}

/** @type {import("./asking.js").Refusals} */
export const refusals = {
  rename(error) {
    if (state.visit.typedName === null) notify(whyFailed(error));
    else state.visit.nameProblem = whyFailed(error);
  },
};

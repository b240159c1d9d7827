// Keeping pests away: whom the player has blocked, and what they would rather not get.

import { deadlineIn, isAhead } from "../device/redraw.js";
import { send } from "../wire/connection.js";
import { say } from "../words/words.js";
import { whyFailed } from "./answers.js";
import { ask } from "./asking.js";
import { notify } from "./notices.js";
import { unfold } from "./route.js";
import { state } from "./state.js";

export const SWITCHES = /** @type {const} */ (["mute_emotes", "refuse_strangers"]);
const RETRY_SECONDS = 5;

/** @param {{id: string | null}} who */
export const isBlocked = (who) => state.preferences.blocked.some(({ id }) => id === who.id);

/** @param {"block" | "unblock" | "report_name"} type @param {{id: string, name: string}} who */
export const dealWith = (type, who) =>
  ask({ type, player: who.id }, (worked) => {
    if (!worked) return;
    unfold(null);
    notify(say(`pest.done.${type}`, { name: who }));
  });

/** @param {typeof SWITCHES[number]} key */
export const flip = (key) => ask({ type: "prefer", [key]: !state.preferences[key] });

/** A `welcome` doesn't bring them. */
export const askForPreferences = () => send({ type: "prefer" });

export function followPreferences() {
  if (isAhead(state.followed.preferencesAt)) return;
  state.followed.preferencesAt = Infinity;
  askForPreferences();
}

/** @type {import("./asking.js").Handlers} */
export const handlers = {
  preferences(preferences) {
    state.preferences = preferences;
  },
};

/** @type {import("./asking.js").Refusals} */
export const refusals = {
  prefer(error) {
    if (state.asked.some(({ request }) => request.type === "prefer")) notify(whyFailed(error));
    else state.followed.preferencesAt = deadlineIn(RETRY_SECONDS);
  },
};

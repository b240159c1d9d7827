// The daily bot, the ladder and the player's hands, as far as the first screen needs them.

import { load, refreshAnswers } from "./answers.js";
import { ask } from "./asking.js";
import { saveName } from "./name.js";
import { state } from "./state.js";

/** @import {Answer} from "../wire/api.js" */
/** @import {Daily, Hands, Ladder} from "../wire/routes.js" */

/** Asked for again when the server's day ends. @returns {Answer<Daily>} */
export const loadDaily = () => load("daily", { lasts: (daily) => daily.seconds_left + 1 });

/** @returns {Answer<Ladder>} */
export const loadLadder = () => load("ladder", { changes: false });

/** @returns {Answer<Hands>} */
export const loadHands = () => load("hands", { changes: false });

/** The latest try may be an earlier day's. @param {Daily} daily */
export const todaysResult = ({ day, latest }) => (latest?.day === day && latest.result) || null;

/** @param {{format: import("../wire/protocol.js").Format}} terms of a hand or a daily try */
export const roundsIn = ({ format }) => ("rounds" in format ? format.rounds : 0);

export const playDaily = () => saveName(() => ask({ type: "play_daily" }));

/** @param {string} bot */
export const playRung = (bot) => saveName(() => ask({ type: "play_rung", bot }));

/** @type {import("./asking.js").Handlers} */
export const handlers = {
  hand_left({ challenge }) {
    state.lastHand = challenge;
  },

  hands_changed() {
    refreshAnswers("hands");
    refreshAnswers("invites/");
  },
};

import { h } from "../../device/dom.js";
import { say } from "../../words/words.js";
import { avatar, icon, name } from "../parts.js";

/** @import {PlayerInfo, ShownContest} from "../../wire/protocol.js" */

const NAMES_A_STEP = 3;
const SHORT_NAME = 9;

/** @param {number} place @param {PlayerInfo[]} players @param {string | number} label */
function step(place, players, label = place) {
  const named = players.slice(0, NAMES_A_STEP);
  return h(
    `li.step.place-${place}`,
    { class: named.length > 1 && "shared" },
    label === 1 && h("span.crown", icon("party")),
    h("div.faces", named.map(avatar)),
    named.map((who) => h("p", { class: who.name.length > SHORT_NAME && "long" }, name(who))),
    players.length > named.length && h("p.more", say("podium.more")),
    h("b.block", label),
  );
}

/** Those who share a place share its step. Whoever pays stands alone. @param {ShownContest} contest */
export function podium({ standings, chosen, goal }) {
  if (!chosen.length) return null;
  if (goal === "loser") return h("ol.podium.bill", step(1, chosen, say("podium.bill")));
  const steps = [1, 2, 3].map((place) => {
    const players = standings.filter((each) => each.place === place).map(({ player }) => player);
    return players.length > 0 && step(place, players);
  });
  return h("ol.podium", steps);
}

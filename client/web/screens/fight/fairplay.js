// What the seals showed. Nothing is claimed that this page did not see for itself.

import { h } from "../../device/dom.js";
import { lastChance } from "../../state/commentary.js";
import { hint, icon, panel } from "../../widgets/parts.js";
import { listText } from "../../words/figures.js";
import { say } from "../../words/words.js";
import { roundOnShow } from "./ring.js";

/** @import {Fight} from "../../state/fight.js" */
/** @import {Finding} from "../../state/witness.js" */

/** @type {Record<Exclude<Finding, "unseen">, [look: string, icon: string]>} */
const LOOKS = {
  first: ["good", "shield"],
  kept: ["good", "shield"],
  broken: ["problem", "warning"],
  overruled: ["caution", "warning"],
  resealed: ["caution", "warning"],
  replayed: ["caution", "warning"],
};

/** @param {number[]} rounds */
const listed = (rounds) => ({ count: rounds.length, rounds: listText(rounds) });

/** @param {Fight} fight */
export function alarm(fight) {
  const broken = fight.audit.roundsFound("broken");
  if (!fight.audit.isAlarming) return null;
  const [title, why] = broken.length
    ? [say("alarm.title", listed(broken)), say("alarm.why")]
    : [say("alarm.count"), say("alarm.count.why")];
  return h("div.alarm", { role: "alert" }, icon("warning"), h("p", h("strong", title), " ", why));
}

/** @param {Fight} fight */
export function sealLine(fight) {
  const { upset } = fight.witness;
  if (upset && !fight.ending) {
    return h("p.seal.caution", { role: "alert" }, icon("warning"), say(`seal.${upset}`));
  }
  if (fight.isOnLastChance) return h("p.seal.caution", icon("warning"), lastChance(fight));
  const round = roundOnShow(fight);
  if (round) {
    const finding = fight.audit.findings.get(round.round) ?? "unseen";
    if (finding === "unseen") return h("p.seal", say("seal.unseen"));
    const [look, sign] = LOOKS[finding];
    return h(`p.seal.${look}`, icon(sign), say(`seal.${finding}`));
  }
  if (fight.ending) return h("p.seal");
  return h("p.seal", icon("lock"), say("seal.promise"));
}

/** @param {Fight} fight */
export function fairPlayPanel(fight) {
  const matched = fight.audit.roundsFound("first", "kept", "resealed").length;
  const first = fight.audit.roundsFound("first").length;
  const replayed = fight.audit.roundsFound("replayed");
  const tally = { matched, first, count: fight.history.length };
  return panel(
    say("fairplay.title"),
    matched > 0 && h("p.tally", say(first ? "fairplay.tally.first" : "fairplay.tally", tally)),
    replayed.length > 0 && h("p.caution", say("fairplay.replayed", listed(replayed))),
    hint(say("fairplay.how")),
  );
}

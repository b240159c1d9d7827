// What the seals showed. Nothing is claimed that this page did not see for itself.

import { h } from "../device/dom.js";
import { hint, icon, panel } from "../shell/parts.js";
import { plural } from "../shell/words.js";
import { roundOnShow } from "./ring.js";

/** @import {Fight} from "./fight.js" */

const UPSETS = {
  restarted:
    "The server restarted this round. Its seals are new, and throws from before don’t count.",
  undelivered: "Your throw never reached the server. Throw again.",
};

/** @param {number[]} rounds */
const roundsText = (rounds) => `${rounds.length > 1 ? "rounds" : "round"} ${rounds.join(", ")}`;

/** @param {Fight} fight */
export function alarm(fight) {
  const broken = fight.roundsFound("broken");
  if (!broken.length) return null;
  return h(
    "div.alarm",
    { role: "alert" },
    icon("warning"),
    h(
      "p",
      h("strong", `Seal broken in ${roundsText(broken)}!`),
      " The server revealed something other than what was sealed, thrown or shown. ",
      "Don’t trust this fight.",
    ),
  );
}

/** @param {Fight} fight */
export function sealLine(fight) {
  const { upset } = fight.witness;
  if (upset && !fight.ending) {
    return h("p.seal.caution", { role: "alert" }, icon("warning"), UPSETS[upset]);
  }
  const round = roundOnShow(fight);
  switch (round && fight.findings.get(round.round)) {
    case "first":
      return h("p.seal.good", icon("shield"), "Sealed before you threw, and checked");
    case "kept":
      return h("p.seal.good", icon("shield"), "The reveal matches its seals");
    case "broken":
      return h("p.seal.problem", icon("warning"), "The reveal does not match");
    case "replayed":
      return h("p.seal.caution", icon("warning"), "This round was restarted while you were away.");
  }
  if (round || fight.ending)
    return h("p.seal", round && "Not checked: this page didn’t see the seals");
  return h("p.seal", icon("lock"), "Every throw is sealed, and checked here");
}

/** @param {Fight} fight */
export function fairPlayPanel(fight) {
  const matched = fight.roundsFound("first", "kept").length;
  const first = fight.roundsFound("first").length;
  const replayed = fight.roundsFound("replayed");
  return panel(
    "Fair play",
    matched > 0 &&
      h(
        "p.tally",
        `${matched} of ${plural(fight.history.length, "round")} checked and matching`,
        first > 0 && `, ${first} of them sealed first`,
        ".",
      ),
    replayed.length > 0 && h("p.caution", `The seals of ${roundsText(replayed)} changed unseen.`),
    hint(
      "As each move goes in, the server publishes a fingerprint of it: a seal. This page checks ",
      "every reveal against the seals that it received. A seal that came before your throw proves ",
      "that their move was chosen without knowing yours. One that came after proves only that the ",
      "move was not changed since. No seal hides your move from whoever runs the server.",
    ),
  );
}

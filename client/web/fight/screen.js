import { h } from "../device/dom.js";
import { hint, loading, lobbyLink, message } from "../shell/parts.js";
import { isolated } from "../shell/words.js";
import { asides, moveButtons } from "./controls.js";
import { alarm, fairPlayPanel, sealLine } from "./fairplay.js";
import { refusedFights, shownFight } from "./fights.js";
import { recordPanel, replayBar } from "./record.js";
import { result } from "./result.js";
import { botRemark, ring, scoreboard } from "./ring.js";

/** @param {string} id @returns {import("../shell/parts.js").Screen} */
export function fightScreen(id) {
  const fight = shownFight();
  const refusal = refusedFights.get(id);
  if (refusal?.code === "not_found") {
    const why = "The link may have been cut short, or it may belong to another lobby.";
    return message("No such fight", why, lobbyLink());
  }
  if (!fight)
    return refusal ? message("That didn’t load", refusal.message, lobbyLink()) : loading("Loading");

  const { ending, seat } = fight;
  const title = fight.sides.map((side) => isolated(fight.fighters[side])).join(" vs ");
  const isFresh = !ending || fight.findings.size > 0;
  const stage = h(
    "div.stage",
    { class: seat === null && !ending && "watched" },
    h("h1.unseen", title),
    alarm(fight),
    h("div.card.bout", scoreboard(fight), ring(fight), botRemark(fight), replayBar(fight)),
    sealLine(fight),
    ending
      ? result(fight, ending)
      : seat === null
        ? hint("You are watching live.")
        : moveButtons(fight),
    seat !== null && isFresh && asides(fight),
  );
  return {
    title,
    body: h("div.fight", stage, h("div.beside", recordPanel(fight), fairPlayPanel(fight))),
  };
}

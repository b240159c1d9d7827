import { h } from "../../device/dom.js";
import { whyFailed } from "../../state/answers.js";
import { shownFight, state } from "../../state/state.js";
import { calls, toasts } from "../../widgets/banners.js";
import { loading, lobbyLink, message } from "../../widgets/message.js";
import { hint } from "../../widgets/parts.js";
import { say } from "../../words/words.js";
import { asides, moveButtons } from "./controls.js";
import { alarm, fairPlayPanel, sealLine } from "./fairplay.js";
import { recordPanel, replayBar } from "./record.js";
import { result } from "./result.js";
import { botRemark, ring, scoreboard } from "./ring.js";

/** @returns {import("../../widgets/message.js").Screen} */
export function fightScreen() {
  const fight = shownFight();
  const { refusal } = state.visit;
  if (refusal?.code === "not_found") {
    return message(say("fight.missing"), say("fight.missing.why"), lobbyLink());
  }
  if (!fight) {
    return refusal ? message(say("load.failed"), whyFailed(refusal), lobbyLink()) : loading();
  }

  const { ending, seat } = fight;
  const title = say("fight.title", { left: fight.fighters[fight.sides[0]], right: fight.opponent });
  const stage = h(
    "div.stage",
    { class: seat === null && !ending && "watched" },
    h("h1.unseen", title),
    // What calls for attention takes its room from the ring, so it covers and shifts no control.
    h(
      "div.arena",
      calls(),
      toasts(),
      alarm(fight),
      h("div.card.bout", scoreboard(fight), ring(fight), botRemark(fight), replayBar(fight)),
    ),
    sealLine(fight),
    ending
      ? result(fight, ending)
      : seat === null
        ? hint(say("fight.watching"))
        : moveButtons(fight),
    seat !== null && fight.wasLive && asides(fight),
  );
  return {
    title,
    hasCalls: true,
    look: seat === null ? "watching" : undefined,
    body: h("div.fight", stage, h("div.beside", recordPanel(fight), fairPlayPanel(fight))),
  };
}

import { h, loadStyles } from "../../device/dom.js";
import { whyFailed } from "../../state/answers.js";
import { shownFight, state } from "../../state/state.js";
import { calls, toasts } from "../../widgets/banners.js";
import { loading, lobbyLink, message } from "../../widgets/message.js";
import { casualHint, hint } from "../../widgets/parts.js";
import { say } from "../../words/words.js";
import { along, partOnDemand } from "../lazy.js";
import { asides, moveButtons, replayBar } from "./controls.js";
import { alarm, fairPlayPanel, sealLine } from "./fairplay.js";
import { result } from "./result.js";
import { botRemark, ring, scoreboard } from "./ring.js";

/** @import {Child} from "../../device/dom.js" */

const recordPanel = partOnDemand(
  async () => (await along(import("./record.js"), loadStyles("record"))).recordPanel,
);

/**
 * A special kind of fight brings its own `strip` under the score, `remark` beside the bot's face,
 * question before an `exit`, and `verdict`.
 * @param {{strip?: Child, remark?: Child, exit?: string, verdict?: import("./result.js").Verdict}} [own]
 * @returns {import("../../widgets/message.js").Screen}
 */
export function fightScreen({ strip, remark, exit, verdict } = {}) {
  const fight = shownFight();
  const { refusal } = state.visit;
  if (refusal?.key === "refusal.not_found.daily") {
    return message(say("daily.title"), whyFailed(refusal), lobbyLink());
  }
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
      h(
        "div.card.bout",
        scoreboard(fight),
        strip ?? casualHint(fight),
        ring(fight),
        botRemark(fight, remark),
        replayBar(fight),
      ),
    ),
    sealLine(fight),
    ending
      ? result(fight, ending, verdict)
      : seat === null
        ? hint(say("fight.watching"))
        : moveButtons(fight),
    seat !== null && fight.wasLive && asides(fight, exit),
  );
  return {
    title,
    hasCalls: true,
    look: seat === null ? "watching" : undefined,
    body: h("div.fight", stage, h("div.beside", recordPanel(fight), fairPlayPanel(fight))),
  };
}

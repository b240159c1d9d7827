// The ladder, and a rung's match.

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { loadLadder, playRung } from "../../state/solo.js";
import { liveFight } from "../../state/state.js";
import { leadIn, rungOf, rungResult } from "../../state/verdicts.js";
import { face } from "../../widgets/face.js";
import { failureHint, pendingScreen } from "../../widgets/message.js";
import { botLabel, button, hint, icon } from "../../widgets/parts.js";
import { signed } from "../../words/figures.js";
import { say, served } from "../../words/words.js";
import { fightScreen } from "../fight/fight.js";
import { soloTabs } from "./parts.js";

/** @import {Fight} from "../../state/fight.js" */
/** @import {Screen} from "../../widgets/message.js" */
/** @import {Ladder, Rung, Tells} from "../../wire/routes.js" */

/** @param {Rung} rung */
const terms = ({ pass_mark: mark, rounds: count }) =>
  say(mark ? "rung.terms" : "rung.terms.level", { mark, count });

/** @param {Rung} rung */
const hintOf = ({ hint }) =>
  hint && h("p.caution", say("rung.hint", { hint: served(hint.text, hint) }));

/** @param {Rung} rung @param {string} look */
const playButton = ({ bot }, look) =>
  h(
    `button.button.${look}`,
    {
      type: "button",
      "aria-label": say("tile.rung.label", { bot }),
      onclick: () => playRung(bot),
    },
    say("tile.rung"),
  );

/** @param {Rung} rung @param {number} number @param {boolean} isNext */
const rungRow = (rung, number, isNext) =>
  h(
    "li.rung",
    { key: rung.bot, class: isNext ? "next" : rung.passed && "passed" },
    h("b.rung-number", { "aria-hidden": true }, rung.passed ? icon("tick") : number),
    face(rung.bot, rung.passed ? "mood.gloomy" : null),
    h(
      "div.row-text",
      botLabel(rung.bot),
      hint(terms(rung)),
      rung.best !== null &&
        h("p.best", say(rung.passed ? "rung.beaten" : "rung.best", { lead: signed(rung.best) })),
    ),
    playButton(rung, isNext ? "small.primary" : "small"),
    !rung.passed && hintOf(rung),
  );

/** @param {Ladder} ladder */
function progress({ rungs, next }) {
  const rung = rungs.find(({ bot }) => bot === next);
  const beaten = rungs.filter(({ passed }) => passed).length;
  return h(
    "section.card.billing",
    h("div.backdrop", rung ? face(rung.bot) : face("champion", "mood.shocked")),
    h(
      "div.starter",
      h("h1", say("ladder.title")),
      hint(say("ladder.progress", { beaten, count: rungs.length })),
      rung ? h("div", botLabel(rung.bot), h("p", terms(rung))) : h("p", say("ladder.topped")),
      rung && button("primary", () => playRung(rung.bot), say("ladder.climb")),
      hint(say("ladder.how")),
    ),
  );
}

/** @returns {Screen} */
export function ladderScreen() {
  const { data, failure } = loadLadder();
  if (!data) return pendingScreen(failure);
  const rows = data.rungs.map((rung, index) => rungRow(rung, index + 1, rung.bot === data.next));
  const rungs = h("ol.ladder", { reversed: true }, rows.reverse());
  const body = h("div.page", soloTabs("ladder"), h("div.columns", progress(data), rungs));
  return { title: say("ladder.title"), body };
}

/** @param {Fight} fight @param {Rung} [rung] */
function passMark(fight, rung) {
  if (!rung) return h("div.strip", failureHint(loadLadder().failure));
  const lead = leadIn(fight, fight.cursor ?? undefined);
  const mark = rung.pass_mark;
  // The mark stands at three quarters of the meter.
  const filled = Math.min(1, Math.max(0, 0.75 * (1 + (lead - mark) / (mark || 5))));
  return h(
    "p.strip.pass-mark",
    { class: lead >= mark && "reached" },
    h("strong", say("rung.lead", { lead: signed(lead) })),
    h("span.meter", { "--filled": filled }),
    h("span", say(mark ? "rung.mark" : "rung.mark.level", { mark: signed(mark) })),
  );
}

function tellsOffer() {
  /** @type {Tells | undefined} */
  const tells = load("tells", { changes: false }).data;
  const count = tells?.habits.length;
  return count ? h("p", h("a", { href: "#/tells" }, say("rung.tells", { count }))) : null;
}

/** @param {Fight} fight @param {Ladder} ladder @param {Rung} rung @returns {import("../fight/result.js").Verdict} */
function verdict(fight, { rungs, next }, rung) {
  const result = rungResult(fight, rung);
  const passed = result.tune === "victory";
  const above = rungs.slice(rungs.indexOf(rung) + 1).find((each) => !each.passed)?.bot;
  const onward = (passed || rung.passed) && (above ?? (next !== rung.bot && next));
  const again = say(passed ? "rung.again" : "button.retry");
  return {
    ...result,
    more: [!passed && hintOf(rung), passed && !next && h("p", say("ladder.topped")), tellsOffer()],
    actions: [
      !liveFight() && [
        onward &&
          button(
            passed ? "primary" : "plain",
            () => playRung(onward),
            face(onward),
            say("rung.onward", { bot: onward }),
          ),
        !(passed && onward) &&
          button(passed ? "plain" : "primary", () => playRung(rung.bot), again),
      ],
      h("a.button", { href: "#/ladder" }, say("ladder.title")),
    ].flat(),
  };
}

/** @param {Fight} fight @returns {Screen} */
export function rungFightScreen(fight) {
  const ladder = loadLadder().data;
  const rung = rungOf(fight, ladder);
  const isOwn = fight.ending && fight.seat !== null;
  // Until the ladder has come, a win may or may not be a pass.
  const pending = {
    tune: /** @type {const} */ ("drew"),
    actions: h("a.button", { href: "#/ladder" }, say("ladder.title")),
  };
  return fightScreen({
    strip: fight.seat !== null && passMark(fight, rung),
    verdict: isOwn ? (ladder && rung ? verdict(fight, ladder, rung) : pending) : undefined,
  });
}

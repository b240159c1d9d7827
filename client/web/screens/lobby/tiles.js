// What there is to do when nobody else is here.

import { h } from "../../device/dom.js";
import { loadDaily, loadHands, loadLadder, playRung, todaysResult } from "../../state/solo.js";
import { face } from "../../widgets/face.js";
import { failureHint } from "../../widgets/message.js";
import { botLabel, hint, token } from "../../widgets/parts.js";
import { say } from "../../words/words.js";

/** @import {Child} from "../../device/dom.js" */

/** @param {Child} picture @param {string} heading @param {Child} detail @param {Child} way */
const tile = (picture, heading, detail, way) =>
  h("li.tile", picture, h("div.row-text", h("h2", heading), detail), way);

/** @param {string} page @param {string} label @param {string} [fully] */
const way = (page, label, fully) =>
  h("a.button.small", { href: `#/${page}`, "aria-label": fully }, label);

function dailyTile() {
  const { data } = loadDaily();
  const result = data && todaysResult(data);
  const isLive = data?.latest && !data.latest.result;
  const step = isLive ? "resume" : result ? "result" : "try";
  const detail = result
    ? say("tile.daily.score", { score: result.score, count: data.rounds })
    : say("tile.daily.pitch");
  return tile(
    face("daily"),
    say("daily.title"),
    [hint(detail), Boolean(data?.streak) && hint(say("tile.streak", { count: data?.streak ?? 0 }))],
    way("daily", say(`tile.daily.${step}`), say(`tile.daily.${step}.label`)),
  );
}

function rungTile() {
  const { data, failure } = loadLadder();
  const bot = data?.next;
  if (!bot) {
    const detail = data ? hint(say("ladder.topped")) : failureHint(failure);
    const picture = data ? face("champion", "mood.shocked") : h("span.face");
    return tile(picture, say(data ? "ladder.title" : "ladder.next"), detail, null);
  }
  const label = { "aria-label": say("tile.rung.label", { bot }) };
  return tile(
    face(bot),
    say("ladder.next"),
    botLabel(bot),
    h(
      "button.button.small",
      { type: "button", ...label, onclick: () => playRung(bot) },
      say("tile.rung"),
    ),
  );
}

function handTile() {
  const count = loadHands().data?.left.length;
  return tile(
    token("paper"),
    say("ahead.title"),
    count
      ? hint(h("a", { href: "#/hands" }, say("tile.hands.out", { count })))
      : hint(say("tile.hands.pitch")),
    way("ahead", say("tile.hands"), say("tile.hands.label")),
  );
}

export const tiles = () =>
  h(
    "div.panel.tiles",
    h("ul.rows", dailyTile(), rungTile(), handTile()),
    h("div.actions", way("ladder", say("ladder.title")), way("bots", say("roster.title"))),
  );

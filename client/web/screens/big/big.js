// A party on a projector: nothing to press, and all of it readable from the back of the room.

import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { contestLabel, gameName, verdictOf } from "../../state/party/commentary.js";
import { sceneOf, screenedParty } from "../../state/party/scene.js";
import { state } from "../../state/state.js";
import { localOnlyWarning, qrCode, spokenCode } from "../../widgets/linkcard.js";
import { loading } from "../../widgets/message.js";
import { button, hand, name, phrase, token } from "../../widgets/parts.js";
import { cheerCloud, chip } from "../../widgets/party/contest.js";
import { podium } from "../../widgets/party/podium.js";
import { dayText } from "../../words/figures.js";
import { say } from "../../words/words.js";
import { contestBoard } from "./boards.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {PartyState, ShownContest} from "../../wire/protocol.js" */

const MOST_ARRIVALS = 24;
const PAST_SHOWN = 3;
const SHORT_NAME = 14;
const CONFETTI = 36;

/** What to type, for whoever can't scan. @param {Party} party */
const addressOf = ({ link }) => link.replace(/^https?:\/\/|\/?[?#].*/g, "");

/** @param {PartyState} shown */
function arrivals({ members, size, contest }) {
  const listed = members.slice(0, size > MOST_ARRIVALS ? MOST_ARRIVALS - 1 : size);
  const count = size - listed.length;
  // After a contest, its winners or its calling off take the room of two rows.
  const [few, some] = contest ? [4, 12] : [6, 16];
  return h(
    "ul.arrivals",
    { class: size <= few ? "few" : size <= some && "some" },
    listed.map(chip),
    count > 0 && h("li.chip.rest", { key: "rest" }, say("big.others", { count })),
  );
}

/** @param {PartyState} shown */
function pastWinners({ past }) {
  const rows = past
    .filter(({ chosen }) => chosen.length === 1)
    .slice(0, PAST_SHOWN)
    .map((each) => h("li", h("span", gameName(each)), h("p.line", name(each.chosen[0]))));
  return h("ul.honours", rows);
}

/** @param {Party} party @param {PartyState} shown */
const door = (party, shown) =>
  h(
    "div.door",
    h(
      "section.card.way-in",
      { class: shown.locked && "shut" },
      h("h2", say(shown.locked ? "big.locked" : "big.scan")),
      qrCode(party.link),
      shown.locked
        ? h("p", say("big.locked.why"))
        : h("p", phrase("big.type", { address: h("b", addressOf(party)) })),
      spokenCode(party.code),
    ),
    h(
      "section.guests",
      h("h2", say("big.size", { count: shown.size })),
      shown.contest?.called_off && h("p.caution", say("verdict.called_off")),
      localOnlyWarning(),
      arrivals(shown),
      pastWinners(shown),
    ),
  );

/** Scattered by number, so that it lies still in a photograph without motion. */
const confetti = () =>
  h(
    "div.confetti",
    Array.from({ length: CONFETTI }, (_, index) =>
      h("i", { "--x": (index + 0.5) / CONFETTI, "--y": (index * 0.618) % 1, "--turn": index }),
    ),
  );

/** @param {ShownContest} contest */
const celebration = (contest) =>
  h(
    "section.card.celebration.festive",
    { class: contest.chosen.some(({ name }) => name.length > SHORT_NAME) && "wordy" },
    contest.chosen.length > 0 && confetti(),
    h("h2", phrase(...verdictOf(contest))),
    h(
      "p.eyebrow",
      say("big.occasion", {
        game: gameName(contest),
        count: contest.entrants,
        day: dayText(Date.now() / 1000),
      }),
    ),
    h("div.fan", hand("rock"), hand("scissors")),
    podium(contest),
  );

const fillDisplay = () => document.documentElement.requestFullscreen().catch(() => {});

/** @param {Party} party @param {PartyState} shown @param {ReturnType<typeof sceneOf>} scene */
function header(party, { contest, host, locked }, scene) {
  const seconds = secondsUntil(party.stageAt ?? 0);
  const title =
    contest && scene === "contest" ? contestLabel(contest) : phrase("party.title", { name: host });
  return h(
    "header",
    token("scissors"),
    h(
      "hgroup",
      state.community.title && h("p", h("bdi", { translate: "no" }, state.community.title)),
      h("h1", title),
    ),
    !state.online && h("p.alert", { role: "alert" }, say("line.lost")),
    state.online && seconds > 0 && h("p.alert.soon", say("big.starts_in", { seconds })),
    scene === "door" &&
      document.fullscreenEnabled &&
      !document.fullscreenElement &&
      button("link", fillDisplay, say("big.fill")),
    scene !== "door" &&
      !locked &&
      h("div.late", h("div", h("p", addressOf(party)), spokenCode(party.code)), qrCode(party.link)),
  );
}

/** @returns {import("../../widgets/message.js").Screen} */
export function bigScreen() {
  const party = screenedParty();
  if (!party?.shown) return { ...loading(), look: "big" };
  const { shown, contest } = party;
  const scene = sceneOf(party);
  const body = h(
    "div.screen",
    header(party, shown, scene),
    scene === "door" && door(party, shown),
    scene === "contest" && contest && contestBoard(party, contest),
    scene === "podium" && contest && celebration(contest),
    cheerCloud(party),
  );
  return { title: say("party.title", { name: shown.host }), body, look: "big" };
}

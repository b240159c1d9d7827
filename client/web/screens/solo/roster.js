import { h } from "../../device/dom.js";
import { challenge } from "../../state/challenges.js";
import { face, loadRoster, titleOf } from "../../widgets/face.js";
import { pendingScreen } from "../../widgets/message.js";
import { hint } from "../../widgets/parts.js";
import { say, served } from "../../words/words.js";
import { formatPicker } from "../lobby/format.js";
import { difficultyBars, soloTabs } from "./parts.js";

/** @import {Roster} from "../../wire/routes.js" */

const HARDEST = 5;

/** @param {Roster["bots"][number]} bot */
const botCard = ({ name, description, difficulty, key, args }) =>
  h(
    "li.bot-card",
    face(name),
    h(
      "p.bot-label",
      h(
        "button.name",
        {
          type: "button",
          translate: "no",
          "aria-label": say("roster.fight", { bot: name }),
          onclick: () => challenge({ bot: name }),
        },
        name,
      ),
      " ",
      h("span.bot-title", titleOf(name)),
    ),
    difficultyBars(difficulty, HARDEST),
    hint(served(description, { key, args })),
  );

/** @returns {import("../../widgets/message.js").Screen} */
export function rosterScreen() {
  const { data, failure } = loadRoster();
  if (!data) return pendingScreen(failure);
  const easiestFirst = [...data.bots].sort((a, b) => a.difficulty - b.difficulty);
  const body = h(
    "div.page.roster",
    soloTabs("bots"),
    h("header", h("h1", say("roster.heading")), formatPicker()),
    h("ul", easiestFirst.map(botCard)),
  );
  return { title: say("roster.title"), body };
}

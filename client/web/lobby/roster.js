import { h } from "../device/dom.js";
import { avatar, button, hint } from "../shell/parts.js";
import { forgetAnswers, load } from "../wire/api.js";
import { challenge } from "./challenges.js";

/** @import {Roster} from "../wire/protocol.js" */

const LEVELS = [1, 2, 3, 4, 5];

/** @param {Roster["bots"][number]} bot */
const botCard = ({ name, description, difficulty }) =>
  h(
    "li.bot-card",
    avatar({ name, bot: true }),
    h(
      "button",
      { type: "button", "aria-label": `Fight ${name}`, onclick: () => challenge({ bot: name }) },
      name,
    ),
    h(
      "span.difficulty",
      { role: "img", "aria-label": `Difficulty ${difficulty} of ${LEVELS.length}` },
      LEVELS.map((level) => h("i", { class: level <= difficulty && "on" })),
    ),
    hint(description),
  );

export function roster() {
  /** @type {import("../wire/api.js").Answer<Roster>} */
  const { data, failure } = load("bots");
  const easiestFirst = [...(data?.bots ?? [])].sort((a, b) => a.difficulty - b.difficulty);
  return h(
    "section.roster",
    h("h2", "Take on a bot"),
    failure && hint(failure.message, " ", button("link", forgetAnswers, "Try again")),
    h("ul", easiestFirst.map(botCard)),
  );
}

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { challenge } from "../../state/challenges.js";
import { failureHint } from "../../widgets/message.js";
import { avatar, hint } from "../../widgets/parts.js";
import { say, served } from "../../words/words.js";

/** @import {Roster} from "../../wire/routes.js" */

const LEVELS = [1, 2, 3, 4, 5];

/** @param {Roster["bots"][number]} bot */
const botCard = ({ name, description, difficulty, key, args }) =>
  h(
    "li.bot-card",
    avatar({ name, bot: true }),
    h(
      "button",
      {
        type: "button",
        "aria-label": say("roster.fight", { bot: name }),
        onclick: () => challenge({ bot: name }),
      },
      name,
    ),
    h(
      "span.difficulty",
      {
        role: "img",
        "aria-label": say("roster.difficulty", { level: difficulty, most: LEVELS.length }),
      },
      LEVELS.map((level) => h("i", { class: level <= difficulty && "on" })),
    ),
    hint(served(description, { key, args })),
  );

export function roster() {
  /** @type {import("../../wire/api.js").Answer<Roster>} */
  const { data, failure } = load("bots", { changes: false });
  const easiestFirst = [...(data?.bots ?? [])].sort((a, b) => a.difficulty - b.difficulty);
  return h(
    "section.roster",
    h("h2", say("roster.title")),
    failureHint(failure),
    h("ul", easiestFirst.map(botCard)),
  );
}

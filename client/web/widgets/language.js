// The switch between the lobby's languages.

import { h } from "../device/dom.js";
import { redraw } from "../device/redraw.js";
import { report } from "../state/notices.js";
import { language, say, switchWords } from "../words/words.js";
import { icon } from "./parts.js";

const COOKIE = "throwdown-language=";
const YEAR_SECONDS = 365 * 24 * 3600;

/** In a cookie, so that the next visit's page comes in this language and fetches no other. */
function remember() {
  const path = new URL(".", location.href).pathname;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${COOKIE}${language}; path=${path}; max-age=${YEAR_SECONDS}; samesite=lax`;
}

/** Safari keeps a page's cookie for only 7 days from when it was last set. */
export function renewLanguageChoice() {
  if (document.cookie.includes(COOKIE)) remember();
}

/** @param {string} tag */
async function choose(tag) {
  await switchWords(tag).then(remember, () => report(say("load.unreachable")));
  document.documentElement.lang = language;
  document.getElementById("announcer")?.setAttribute("aria-label", say("frame.announcements"));
  redraw();
}

export function languageSwitch() {
  /** @type {[string, string][]} */
  const offered = Object.entries(JSON.parse(document.documentElement.dataset.languages ?? "{}"));
  const select = h(
    "select",
    {
      "aria-label": say("frame.language"),
      onchange: async ({ currentTarget: list }) => {
        await choose(list.value);
        list.value = language;
      },
    },
    offered.map(([tag, name]) =>
      h("option", { value: tag, lang: tag, selected: tag === language }, name),
    ),
  );
  return offered.length > 0 && h("footer.language", icon("globe"), select);
}

// The built-in bots as characters. The drawings are in index.html.

import { h } from "../device/dom.js";
import { load } from "../state/answers.js";
import { say, served } from "../words/words.js";

/** @type {Record<string, [hue: number, mood: string] | undefined>} Its backdrop, and how it looks at rest. */
const LOOKS = {
  dice: [160, "gleeful"],
  statue: [200, "calm"],
  cycler: [48, "pleased"],
  "watcher-easy": [185, "puzzled"],
  watcher: [110, "ready"],
  "watcher-hard": [25, "annoyed"],
  grudge: [345, "annoyed"],
  "conditional-0": [60, "ready"],
  "conditional-1": [140, "pleased"],
  "conditional-2": [215, "pleased"],
  markov: [260, "calm"],
  "five-gram": [85, "ready"],
  lstm: [285, "shocked"],
  champion: [230, "smug"],
  daily: [45, "ready"],
};

/** @param {string} bot @param {string | null} [feeling] a mood's key, as in `mood.smug` */
export function face(bot, feeling) {
  const [hue, resting] = LOOKS[bot] ?? [0, "ready"];
  const mood = feeling?.replace("mood.", "") ?? resting;
  return h(
    "svg.face",
    { viewBox: "0 0 100 100", "--hue": hue, "aria-hidden": true },
    h("use", { href: `#bot-${bot}` }),
    h("use.feeling", { key: mood, href: `#mood-${mood}` }),
  );
}

/** @returns {import("../wire/api.js").Answer<import("../wire/routes.js").Roster>} */
export const loadRoster = () => load("bots", { changes: false });

/** Empty until the roster has come. @param {string} bot */
export function titleOf(bot) {
  if (bot === "daily") return say("title.daily");
  const found = loadRoster().data?.bots.find(({ name }) => name === bot);
  return found ? served(found.title, { key: found.title_key }) : "";
}

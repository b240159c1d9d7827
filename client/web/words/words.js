// Every sentence is whole in the catalogue, and is looked up here by its key.

/** @import {Format} from "../wire/protocol.js" */

/**
 * @typedef {import("./parts.js").Key} Key
 * @typedef {string | {[Form in Intl.LDMLPluralRule]?: string}} Entry plural forms go by `count`
 * @typedef {Record<string, string | number | {name: string}>} Args
 */
/**
 * The keys that go on with this ending, without it.
 * @template {string} Ending
 * @typedef {{[Each in Key]: Each extends `${infer Start}.${Ending}` ? Start : never}[Key]} Stem
 */

/** The server writes the visitor's language into the page. */
export let language = globalThis.document?.documentElement?.lang ?? "en";
let rules = rulesOf(language);
let wanted = language;

/** @type {Map<string, Entry>} */
let catalogue = new Map();
/** @type {Set<string>} */
const parts = new Set();

/** @param {string} tag */
function rulesOf(tag) {
  // A rating reads better without a separator.
  const numbers = new Intl.NumberFormat(tag, { useGrouping: "min2" });
  return { numbers, plurals: new Intl.PluralRules(tag) };
}

/** @param {string} tag @param {string} part @returns {Promise<[string, Entry][]>} */
async function fetchWords(tag, part) {
  const response = await fetch(`words/${tag}${part}.json`);
  if (!response.ok) throw new Error(`no words for ${tag}${part}`);
  return Object.entries(await response.json());
}

/** @param {import("./parts.js").Part} part as in the name of en.PART.json */
export async function loadWords(part = "") {
  parts.add(part);
  const into = catalogue;
  for (const [key, entry] of await fetchWords(language, part)) into.set(key, entry);
}

/** Changes every sentence at once or, if the words can't be fetched, none. @param {string} tag */
export async function switchWords(tag) {
  wanted = tag;
  /** @type {[string, Entry][]} */
  const entries = [];
  // In turn, so that a part that is first needed meanwhile comes too.
  for (const part of parts) entries.push(...(await fetchWords(tag, part)));
  if (wanted === tag) [language, rules, catalogue] = [tag, rulesOf(tag), new Map(entries)];
}

/**
 * A sentence as its stretches of text, with the arguments between them.
 * @template Value @param {string} key @param {Record<string, Value>} args
 */
export function pieces(key, args) {
  const entry = catalogue.get(key) ?? key;
  const form = rules.plurals.select(Number(args.count));
  const text = typeof entry === "string" ? entry : (entry[form] ?? entry.other);
  return `${text}`.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? (args[piece] ?? `{${piece}}`) : piece;
    return typeof value === "number" ? rules.numbers.format(value) : value;
  });
}

/** @param {string} key @param {Args} args */
const filled = (key, args) =>
  pieces(key, args)
    .map((piece) => (typeof piece === "object" ? isolated(piece) : piece))
    .join("");

/** A sentence as plain text. @param {Key} key @param {Args} [args] */
export const say = (key, args = {}) => filled(key, args);

/**
 * One of the server's sentences: the catalogue's if it has that key, else the server's own text.
 * @param {string} text @param {{key?: string | null, args?: Args | null}} source
 */
export function served(text, { key, args }) {
  if (!key || !catalogue.has(key)) return text;
  const worded = Object.entries(args ?? {}).map(([name, value]) => [
    name,
    /^move\d*$/.test(name) ? filled(`thrown.${value}`, {}) : value,
  ]);
  return filled(key, Object.fromEntries(worded));
}

/**
 * The key and arguments of a sentence that has a wording for each kind of format.
 * @template {object} [Given={}]
 * @param {Stem<"first_to"> & Stem<"rounds">} stem @param {Format} format @param {Given} [args]
 * @returns {[Key, Given & {count: number}]}
 */
export const inFormat = (stem, format, args = /** @type {Given} */ ({})) =>
  "first_to" in format
    ? [`${stem}.first_to`, { ...args, count: format.first_to }]
    : [`${stem}.rounds`, { ...args, count: format.rounds }];

/** @param {{name: string, id?: string | null, bot?: boolean}} who @returns {string} */
export const nameOf = ({ name, id, bot }) =>
  id === null && bot === false ? say("player.deleted") : name;

/** For plain text: keeps a right-to-left name from reordering its sentence. @param {{name: string}} who */
export const isolated = (who) => `\u2068${nameOf(who)}\u2069`;

/** @param {string} text */
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(language));

// Every sentence is whole in the catalogue, and is looked up here by its key.

/** @import english from "./en.json" */
/** @import party from "./en.party.json" */
/** @import {Format} from "../wire/protocol.js" */

/**
 * @typedef {keyof typeof english | keyof typeof party} Key
 * @typedef {string | {[Form in Intl.LDMLPluralRule]?: string}} Entry plural forms go by `count`
 * @typedef {Record<string, string | number | {name: string}>} Args
 */
/**
 * The keys that go on with this ending, without it.
 * @template {string} Ending
 * @typedef {{[Each in Key]: Each extends `${infer Start}.${Ending}` ? Start : never}[Key]} Stem
 */

export const language = "en";
const plurals = new Intl.PluralRules(language);

/** @type {Map<string, Entry>} */
const catalogue = new Map();

/** @param {"" | ".party"} part */
export async function loadWords(part = "") {
  const response = await fetch(`words/${language}${part}.json`);
  for (const [key, entry] of Object.entries(await response.json())) catalogue.set(key, entry);
}

/**
 * A sentence as its stretches of text, with the arguments between them.
 * @template Value @param {string} key @param {Record<string, Value>} args
 */
export function pieces(key, args) {
  const entry = catalogue.get(key) ?? key;
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(args.count))] ?? entry.other);
  return `${text}`
    .split(/\{(\w+)\}/)
    .map((piece, index) => (index % 2 ? (args[piece] ?? `{${piece}}`) : piece));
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
export const served = (text, { key, args }) =>
  key && catalogue.has(key) ? filled(key, args ?? {}) : text;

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

/** For plain text: keeps a right-to-left name from reordering its sentence. @param {{name: string}} who */
export const isolated = ({ name }) => `\u2068${name}\u2069`;

/** @param {string} text */
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(language));

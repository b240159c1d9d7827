// Figures and Markdown tables.

/** By nearest rank. @param {number[]} values @param {number} share */
export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1] ?? NaN;
}

/** @template T @param {T[]} items @param {(item: T) => number} value */
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @template T @param {T[]} items @param {(item: T) => number} value */
export const mean = (items, value) => sum(items, value) / items.length;

const DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export const figure = (value) => (Number.isNaN(value) ? "none" : DIGITS.format(value));

/** A figure, and the range of the turns behind it. @param {number} value @param {number[]} turns */
function spread(value, turns) {
  if (turns.length === 1 || Number.isNaN(value)) return figure(value);
  return `${figure(value)} (${figure(Math.min(...turns))} to ${figure(Math.max(...turns))})`;
}

/** Each side's figure over all its turns and, if there are two sides, their ratio.
 * @template T @param {T[][]} sides @param {(turns: T[]) => number} measure */
export function sideBySide(sides, measure) {
  const wholes = sides.map(measure);
  const each = sides.map((turns) => turns.map((turn) => measure([turn])));
  const cells = wholes.map((whole, side) => spread(whole, each[side]));
  if (sides.length !== 2) return cells;
  const ratios = each[0].map((value, turn) => value / each[1][turn]);
  return [...cells, spread(wholes[0] / wholes[1], ratios)];
}

/** Median / p99 / worst. @param {number[]} values */
export function tail(values) {
  return [0.5, 0.99, 1].map((share) => figure(percentile(values, share))).join(" / ");
}

/** @param {(string | number)[]} cells */
export function row(...cells) {
  const texts = cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell));
  console.log(`| ${texts.join(" | ")} |`);
}

/** @param {string} title @param {string[]} columns */
export function table(title, ...columns) {
  console.log(`\n${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
}

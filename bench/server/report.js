// Figures and Markdown tables.

/** By nearest rank. @param {number[]} values @param {number} share */
export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1] ?? NaN;
}

/** @template T @param {T[]} items @param {(item: T) => number} value */
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

const DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export const figure = (value) => (Number.isNaN(value) ? "none" : DIGITS.format(value));

/** A figure, and the range of the turns behind it. @param {number} value @param {number[]} turns */
export function spread(value, turns) {
  return `${figure(value)} (${figure(Math.min(...turns))} to ${figure(Math.max(...turns))})`;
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

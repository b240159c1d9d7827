import { language } from "./words.js";

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : value > 0 ? `+${value}` : "0");

/** @param {number} part @param {number} whole */
export const percent = (part, whole) =>
  (whole ? part / whole : 0).toLocaleString(language, { style: "percent" });

/** @param {number[]} points */
export const scoreText = (points) => points.join("–");

/** @param {number[]} numbers */
export const listText = (numbers) =>
  new Intl.ListFormat(language, { style: "narrow" }).format(numbers.map(String));

/** @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** @param {number} at a Unix time */
export function dayText(at) {
  const day = new Date(at * 1000);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString(language, { day: "numeric", month: "short", year });
}

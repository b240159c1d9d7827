/** @import {Format} from "../wire/protocol.js" */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : value > 0 ? `+${value}` : "0");

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => `${whole ? Math.round((100 * part) / whole) : 0}%`;

/** @param {Format} format */
export const formatText = (format) =>
  "first_to" in format ? `first to ${format.first_to}` : plural(format.rounds, "round");

/** @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** @param {number} at a Unix time */
export function dayText(at) {
  const day = new Date(at * 1000);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString("en", { day: "numeric", month: "short", year });
}

/** For plain text: keeps a right-to-left name from reordering its sentence. @param {{name: string}} who */
export const isolated = ({ name }) => `\u2068${name}\u2069`;

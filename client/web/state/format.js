// The format that the player's next challenge will have, and whether it is casual.

import { stored } from "../device/storage.js";

export const LENGTHS = { first_to: { usual: 3, most: 50 }, rounds: { usual: 100, most: 1000 } };

/** @returns {keyof typeof LENGTHS} */
export const chosenKind = () => (stored.get("format") === "rounds" ? "rounds" : "first_to");

export function chosenLength() {
  const { usual, most } = LENGTHS[chosenKind()];
  return Math.min(most, Math.max(1, Math.round(stored.get(chosenKind())) || usual));
}

/** @returns {import("../wire/protocol.js").Format} */
export const chosenFormat = () =>
  chosenKind() === "rounds" ? { rounds: chosenLength() } : { first_to: chosenLength() };

/** @param {keyof typeof LENGTHS} kind */
export const chooseKind = (kind) => stored.set("format", kind);

/** @param {number} length */
export const chooseLength = (length) => stored.set(chosenKind(), length);

export const isCasualChosen = () => stored.get("casual") === true;

export const toggleCasual = () => stored.set("casual", !isCasualChosen());

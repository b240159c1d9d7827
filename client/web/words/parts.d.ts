// Made by `make generate`.
export type Part =
  | ""
  | ".party"
  | ".player"
  | ".solo";
export type Key =
  | keyof typeof import("./en.json")
  | keyof typeof import("./en.party.json")
  | keyof typeof import("./en.player.json")
  | keyof typeof import("./en.solo.json");

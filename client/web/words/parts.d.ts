// Made by `make generate`.
export type Part =
  | ""
  | ".party";
export type Key =
  | keyof typeof import("./en.json")
  | keyof typeof import("./en.party.json");

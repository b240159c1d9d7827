// What the HTTP routes of docs/protocol.md answer.

import type { FighterInfo, Format, ListedChallenge, Move, PlayerInfo } from "./protocol.js";

type Sentence = { key?: string; args?: Record<string, string | number> };

export type Tally = { wins: number; losses: number; draws: number };
export type Invite = ListedChallenge & { held: boolean };
export type Roster = {
  bots: (Sentence & { name: string; description: string; difficulty: number })[];
};
export type Leaderboard = {
  players: (Tally & { id: string; name: string; rating: number })[];
  bots: (Tally & { name: string; rounds_won: number; rounds_lost: number })[];
};
export type Profile = {
  player: PlayerInfo;
  online: boolean;
  rating: number | null;
  record: Tally;
  ratings: { at: number; rating: number }[];
  opponents: (Tally & { opponent: FighterInfo })[];
};
export type PastFight = {
  fight: string | null;
  at: number;
  opponent: FighterInfo;
  format: Format;
  score: number[];
  outcome: "won" | "lost" | "drew" | "stopped" | "abandoned";
};
export type PastFights = { fights: PastFight[]; next: number | null };
export type Tells = {
  rounds: number;
  moves: Record<Move, number>;
  after: Record<"win" | "loss" | "tie", Record<"stay" | "up" | "down", number>>;
  habits: (Sentence & { kind: string; text: string })[];
  bots: { name: string; edge: number }[];
  nemesis: string | null;
};

// What the HTTP routes of docs/protocol.md answer.

import type {
  FightEnded,
  FighterInfo,
  Format,
  ListedChallenge,
  Move,
  PartyMember,
  Placing,
  PlayerInfo,
} from "./protocol.js";

type Sentence = { key?: string; args?: Record<string, string | number> };

export type Tally = { wins: number; losses: number; draws: number };
export type Invite = ListedChallenge & { held: boolean; hand: boolean };
export type PartyPreview = { party: string; host: PlayerInfo; size: number; locked: boolean };
export type PartyMembers = { members: PartyMember[] };
export type ContestResults = { standings: Placing[] };
export type Roster = {
  bots: (Sentence & {
    name: string;
    description: string;
    difficulty: number;
    title: string;
    title_key: string;
  })[];
};
export type Ranked = Tally & {
  id: string;
  name: string;
  rating: number;
  place: number;
  provisional: boolean;
};
export type Leaderboard = {
  players: Ranked[];
  total: number;
  programs: Ranked[];
  programs_total: number;
  you: Ranked | null;
  bots: (Tally & { name: string; rounds_won: number; rounds_lost: number })[];
};
export type Profile = {
  player: PlayerInfo;
  online: boolean;
  rating: number | null;
  provisional: boolean;
  record: Tally;
  starting_rating: number;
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
  reason: FightEnded["reason"];
  casual: boolean;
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
export type Hand = {
  challenge: string;
  by: PlayerInfo;
  to: PlayerInfo | null;
  format: Format;
  link: string;
  seconds_left: number;
};
export type Hands = { left: Hand[]; waiting: Hand[]; played: (PastFight & { fight: string })[] };
export type DailyResult = {
  score: number;
  marks: string;
  link: string;
  place: number;
  players: number;
  rule: (Sentence & { text: string })[];
};
export type Daily = {
  day: string;
  rounds: number;
  difficulty: number;
  seconds_left: number;
  players: number;
  streak: number;
  latest: { day: string; fight: string; result: DailyResult | null } | null;
};
export type Rung = {
  bot: string;
  rounds: number;
  pass_mark: number;
  best: number | null;
  passed: boolean;
  failures: number;
  hint: (Sentence & { text: string }) | null;
};
export type Ladder = { rungs: Rung[]; next: string | null };

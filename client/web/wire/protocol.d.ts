// Written by `make generate` from the models in game/protocol.

export type Format = FirstTo | FixedRounds;
export type Message = Welcome | Account | SignedOut | ChallengeOpened | Challenged | ChallengeHeld | ChallengeReleased | ChallengeClosed | FightJoined | FightersChanged | Rematched | RoundStarted | Sealed | Revealed | BotReacted | Emoted | FightEnded | Lobby | Qr | Pong | Delayed | Error;
export type Request = Hello | IssueChallenge | Accept | Decline | Cancel | SkipWait | Throw | Resign | Rematch | SendEmote | Watch | Unwatch | WatchLobby | Presence | Rename | Remember | Forget | DeleteAccount | DrawQr | Ping;
export type Accept = {
  challenge: string;
  leave_bot?: boolean | null;
  type: "accept";
};
export type Account = {
  player: PlayerInfo;
  remember: boolean;
  type: "account";
};
export type BotReacted = {
  fight: string;
  round: number;
  seat: 0 | 1;
  mood: string;
  face: string;
  reason: string | null;
  type: "bot_reacted";
  mood_key: string | null;
  key: string | null;
  args: Record<string, string | number>;
};
export type Cancel = {
  challenge: string;
  type: "cancel";
};
export type ChallengeClosed = {
  challenge: string;
  reason: "cancelled" | "declined" | "expired";
  type: "challenge_closed";
  left: boolean;
};
export type ChallengeHeld = {
  challenge: string;
  by: PlayerInfo;
  accepter: PlayerInfo;
  type: "challenge_held";
};
export type ChallengeOpened = {
  challenge: string;
  seconds_left: number;
  kind: "open" | "direct" | "invite";
  format: FirstTo | FixedRounds;
  to: PlayerInfo | null;
  link: string | null;
  type: "challenge_opened";
};
export type ChallengeReleased = {
  challenge: string;
  type: "challenge_released";
};
export type Challenged = {
  challenge: string;
  by: PlayerInfo;
  format: FirstTo | FixedRounds;
  rematch: string | null;
  type: "challenged";
};
export type Decline = {
  challenge: string;
  type: "decline";
};
export type Delayed = {
  request: string;
  type: "delayed";
};
export type DeleteAccount = {
  type: "delete_account";
};
export type DrawQr = {
  text: string;
  type: "draw_qr";
};
export type Emoted = {
  fight: string;
  seat: 0 | 1;
  emote: "wave" | "think" | "wow" | "laugh" | "ouch" | "gg";
  type: "emoted";
};
export type Error = {
  code: string;
  message: string;
  request: string | null;
  type: "error";
  key: string | null;
  args: Record<string, string | number>;
};
export type FightEnded = {
  fight: string;
  winner: 0 | 1 | null;
  score: [number, number];
  reason: "finished" | "resigned" | "timeout" | "abandoned";
  stopped: boolean;
  ratings: [RatingChange, RatingChange] | null;
  type: "fight_ended";
};
export type FightJoined = {
  fight: string;
  seat: 0 | 1 | null;
  fighters: [FighterInfo, FighterInfo];
  format: FirstTo | FixedRounds;
  score: [number, number];
  history: Array<Round>;
  move: Move | null;
  challenge: string | null;
  type: "fight_joined";
};
export type FighterInfo = {
  name: string;
  bot: boolean;
  id: string | null;
};
export type FightersChanged = {
  fight: string;
  fighters: [FighterInfo, FighterInfo];
  type: "fighters_changed";
};
export type FirstTo = {
  first_to: number;
};
export type FixedRounds = {
  rounds: number;
};
export type Forget = {
  type: "forget";
};
export type Hello = {
  name?: string | null;
  token?: string | null;
  password?: string | null;
  bot?: boolean;
  url?: string | null;
  away?: boolean | null;
  type: "hello";
};
export type IssueChallenge = {
  to?: string | null;
  bot?: string | null;
  invite?: boolean | null;
  first_to?: number | null;
  rounds?: number | null;
  player?: string | null;
  type: "challenge";
};
export type ListedChallenge = {
  challenge: string;
  by: PlayerInfo;
  format: FirstTo | FixedRounds;
};
export type ListedFight = {
  fight: string;
  fighters: [FighterInfo, FighterInfo];
  format: FirstTo | FixedRounds;
  score: [number, number];
};
export type ListedPlayer = {
  id: string;
  name: string;
  bot: boolean;
  fighting: boolean;
};
export type Lobby = {
  online: number;
  players: Array<ListedPlayer>;
  challenges: Array<ListedChallenge>;
  fights: Array<ListedFight>;
  type: "lobby";
};
export type Move = "rock" | "paper" | "scissors";
export type Ping = {
  type: "ping";
};
export type PlayerInfo = {
  id: string;
  name: string;
  bot: boolean;
};
export type Pong = {
  type: "pong";
};
export type Presence = {
  away: boolean;
  type: "presence";
};
export type Qr = {
  text: string;
  rows: Array<string>;
  type: "qr";
};
export type RatingChange = {
  before: number;
  after: number;
};
export type Rematch = {
  fight: string;
  type: "rematch";
};
export type Rematched = {
  fight: string;
  rematch: string;
  type: "rematched";
};
export type Remember = {
  on: boolean;
  type: "remember";
};
export type Rename = {
  name: string;
  type: "rename";
};
export type Resign = {
  fight: string;
  type: "resign";
};
export type Revealed = {
  fight: string;
  round: number;
  moves: [Move | null, Move | null];
  salts: [string | null, string | null];
  winner: 0 | 1 | null;
  score: [number, number];
  type: "revealed";
};
export type Round = {
  round: number;
  moves: [Move | null, Move | null];
  salts: [string | null, string | null];
  seals: [string | null, string | null];
  winner: 0 | 1 | null;
};
export type RoundStarted = {
  fight: string;
  round: number;
  seconds_left: number | null;
  type: "round_started";
};
export type Sealed = {
  fight: string;
  round: number;
  seat: 0 | 1;
  seal: string;
  type: "sealed";
};
export type SendEmote = {
  fight: string;
  emote: "wave" | "think" | "wow" | "laugh" | "ouch" | "gg";
  type: "emote";
};
export type SignedOut = {
  reason: "deleted" | "banned" | "token_replaced";
  type: "signed_out";
};
export type SkipWait = {
  challenge: string;
  type: "skip_wait";
};
export type Throw = {
  fight: string;
  round: number;
  move: Move;
  type: "throw";
};
export type Unwatch = {
  fight: string;
  type: "unwatch";
};
export type Watch = {
  fight: string;
  type: "watch";
};
export type WatchLobby = {
  on?: boolean;
  type: "watch_lobby";
};
export type Welcome = {
  protocol: number;
  player: PlayerInfo;
  token: string;
  fight: string | null;
  remember: boolean;
  link: string;
  local_only: boolean;
  type: "welcome";
};
export type Emote = "wave" | "think" | "wow" | "laugh" | "ouch" | "gg";

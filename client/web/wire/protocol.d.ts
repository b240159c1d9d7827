// Written by `make generate` from the models in game/protocol.

export type Format = FirstTo | FixedRounds;
export type Message = Welcome | Account | Preferences | NameReported | SignedOut | ChallengeOpened | Challenged | ChallengeHeld | ChallengeReleased | ChallengeClosed | HandLeft | HandsChanged | FightJoined | FightersChanged | Rematched | RoundStarted | Sealed | Revealed | BotReacted | Emoted | FightEnded | Lobby | Qr | Pong | Delayed | Error | PartyJoined | PartyWatched | PartyState | PartyLeft | ContestStarted | ContestStatus | ContestEnded | ShowdownRound | ShowdownRevealed | Cheered;
export type Request = Hello | IssueChallenge | Accept | Decline | Cancel | SkipWait | Throw | Resign | Rematch | SendEmote | Watch | Unwatch | WatchLobby | Presence | Rename | Remember | Forget | DeleteAccount | DrawQr | Ping | OpenParty | JoinParty | LeaveParty | WatchParty | LockParty | RemoveMember | HandOver | TakeOver | CloseParty | StartContest | CallOff | EnterContest | Withdraw | Cheer | LeaveHand | DismissHand | PlayDaily | PlayRung | Block | Unblock | Prefer | ReportName;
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
export type Block = {
  player: string;
  type: "block";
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
export type CallOff = {
  party: string;
  type: "call_off";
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
  casual: boolean;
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
  casual: boolean;
};
export type Cheer = {
  party: string;
  emote: "wave" | "think" | "wow" | "laugh" | "ouch" | "gg";
  type: "cheer";
};
export type Cheered = {
  party: string;
  by: PlayerInfo;
  emote: "wave" | "think" | "wow" | "laugh" | "ouch" | "gg";
  type: "cheered";
};
export type CloseParty = {
  party: string;
  type: "close_party";
};
export type ContestEnded = {
  party: string;
  contest: string;
  place: number | null;
  type: "contest_ended";
};
export type ContestStarted = {
  party: string;
  contest: string;
  kind: "knockout" | "league" | "showdown";
  type: "contest_started";
};
export type ContestStatus = {
  party: string;
  contest: string;
  status: "next" | "bye" | "fighting" | "waiting" | "out" | "withdrawn" | "watching" | "over";
  stage: number;
  opponent: PlayerInfo | null;
  starts_in: number | null;
  move: Move | null;
  placing: Placing | null;
  type: "contest_status";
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
export type DismissHand = {
  fight: string;
  type: "dismiss_hand";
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
export type EnterContest = {
  party: string;
  type: "enter_contest";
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
  contest: string | null;
  hand: boolean;
  daily: string | null;
  rung: boolean;
  casual: boolean;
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
export type HandLeft = {
  challenge: string;
  link: string;
  format: FirstTo | FixedRounds;
  to: PlayerInfo | null;
  type: "hand_left";
};
export type HandOver = {
  party: string;
  player: string;
  type: "hand_over";
};
export type HandsChanged = {
  type: "hands_changed";
};
export type Hello = {
  name?: string | null;
  token?: string | null;
  password?: string | null;
  bot?: boolean;
  url?: string | null;
  away?: boolean | null;
  language?: string | null;
  type: "hello";
};
export type IssueChallenge = {
  to?: string | null;
  bot?: string | null;
  invite?: boolean | null;
  first_to?: number | null;
  rounds?: number | null;
  player?: string | null;
  rated?: boolean | null;
  type: "challenge";
};
export type JoinParty = {
  party: string;
  type: "join_party";
};
export type LeaveHand = {
  moves: Array<Move>;
  back?: string | null;
  type: "leave_hand";
};
export type LeaveParty = {
  party: string;
  type: "leave_party";
};
export type ListedChallenge = {
  challenge: string;
  by: PlayerInfo;
  format: FirstTo | FixedRounds;
  casual: boolean;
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
export type LockParty = {
  party: string;
  on: boolean;
  type: "lock_party";
};
export type Move = "rock" | "paper" | "scissors";
export type MoveCounts = {
  rock: number;
  paper: number;
  scissors: number;
};
export type NameReported = {
  player: string;
  type: "name_reported";
};
export type OpenParty = {
  type: "open_party";
};
export type PartyJoined = {
  party: string;
  link: string;
  type: "party_joined";
};
export type PartyLeft = {
  party: string;
  reason: "left" | "removed" | "closed" | "expired";
  type: "party_left";
};
export type PartyMember = {
  id: string;
  name: string;
  bot: boolean;
  online: boolean;
};
export type PartyState = {
  party: string;
  host: PlayerInfo;
  heir: string | null;
  locked: boolean;
  size: number;
  online: number;
  members: Array<PartyMember>;
  past: Array<PastContest>;
  contest: ShownContest | null;
  type: "party_state";
};
export type PartyWatched = {
  party: string;
  link: string;
  local_only: boolean;
  type: "party_watched";
};
export type PastContest = {
  contest: string;
  kind: "knockout" | "league" | "showdown";
  goal: "winner" | "loser";
  chosen: Array<PlayerInfo>;
};
export type Ping = {
  type: "ping";
};
export type Placing = {
  player: PlayerInfo;
  place: number | null;
  rank: number;
  points: number | null;
  still_in: boolean;
  withdrawn: boolean;
};
export type PlayDaily = {
  type: "play_daily";
};
export type PlayRung = {
  bot: string;
  type: "play_rung";
};
export type PlayerInfo = {
  id: string;
  name: string;
  bot: boolean;
};
export type Pong = {
  type: "pong";
};
export type Prefer = {
  mute_emotes?: boolean | null;
  refuse_strangers?: boolean | null;
  type: "prefer";
};
export type Preferences = {
  mute_emotes: boolean;
  refuse_strangers: boolean;
  blocked: Array<PlayerInfo>;
  type: "preferences";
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
export type RemoveMember = {
  party: string;
  player: string;
  type: "remove_member";
};
export type Rename = {
  name: string;
  type: "rename";
};
export type ReportName = {
  player: string;
  type: "report_name";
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
export type ShowdownRevealed = {
  contest: string;
  round: number;
  counts: MoveCounts;
  missed: number;
  staying: Array<Move>;
  still_in: number;
  type: "showdown_revealed";
};
export type ShowdownRound = {
  contest: string;
  round: number;
  seconds_left: number;
  type: "showdown_round";
};
export type ShownBout = {
  stage: number;
  slot: number;
  players: Array<PlayerInfo>;
  fight: string | null;
  score: [number, number];
  done: boolean;
  winner: string | null;
};
export type ShownContest = {
  contest: string;
  kind: "knockout" | "league" | "showdown";
  goal: "winner" | "loser";
  first_to: number;
  finished: boolean;
  called_off: boolean;
  entrants: number;
  still_in: number;
  standings: Array<Placing>;
  chosen: Array<PlayerInfo>;
  stage: number;
  starts_in: number | null;
  stages: number | null;
  bouts: Array<ShownBout>;
  takes_latecomers: boolean;
  seconds_left: number | null;
  thrown: number;
  revealed: ShowdownRevealed | null;
};
export type SignedOut = {
  reason: "deleted" | "banned" | "token_replaced";
  type: "signed_out";
};
export type SkipWait = {
  challenge: string;
  type: "skip_wait";
};
export type StartContest = {
  party: string;
  kind: "knockout" | "league" | "showdown";
  first_to?: number | null;
  goal?: "winner" | "loser" | null;
  clock?: number | null;
  pause?: number | null;
  sit_out?: boolean | null;
  type: "start_contest";
};
export type TakeOver = {
  party: string;
  type: "take_over";
};
export type Throw = {
  fight: string;
  round: number;
  move: Move;
  type: "throw";
};
export type Unblock = {
  player: string;
  type: "unblock";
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
export type WatchParty = {
  party: string;
  password?: string | null;
  url?: string | null;
  type: "watch_party";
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
  title: string | null;
  about: string | null;
};
export type Withdraw = {
  party: string;
  type: "withdraw";
};
export type Emote = "wave" | "think" | "wow" | "laugh" | "ouch" | "gg";

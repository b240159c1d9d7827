// The shapes of docs/protocol.md. This file holds only types, so browsers never load it.

/**
 * @typedef {"rock" | "paper" | "scissors"} Move
 * @typedef {"wave" | "think" | "wow" | "laugh" | "ouch" | "gg"} Emote
 * @typedef {{id: string, name: string, bot: boolean}} Player
 * @typedef {{id: string | null, name: string, bot: boolean}} Fighter
 * @typedef {{first_to: number} | {rounds: number}} Format
 * @typedef {{round: number, moves: (Move | null)[], salts: (string | null)[],
 *   winner: number | null}} Round
 * @typedef {{wins: number, losses: number, draws: number}} Tally
 * @typedef {{challenge: string, by: Player, format: Format}} Offer
 * @typedef {{fight: string, fighters: Fighter[], format: Format, score: number[]}} Bout
 */

/**
 * What the server sends, by type.
 * @typedef {object} Messages
 * @property {{player: Player, token: string, fight: string | null, remember: boolean,
 *   link: string, local_only: boolean}} welcome
 * @property {{player: Player, remember: boolean}} account
 * @property {{reason: "deleted" | "banned" | "token_replaced"}} signed_out
 * @property {{challenge: string, seconds_left: number, kind: "open" | "direct" | "invite",
 *   format: Format, to: Player | null, link: string | null}} challenge_opened
 * @property {Offer & {rematch: string | null}} challenged
 * @property {{challenge: string, by: Player, accepter: Player}} challenge_held
 * @property {{challenge: string}} challenge_released
 * @property {{challenge: string, reason: "cancelled" | "declined" | "expired"}} challenge_closed
 * @property {Bout & {seat: number | null, history: Round[], move: Move | null,
 *   challenge: string | null}} fight_joined
 * @property {{fight: string, round: number, seconds_left: number | null}} round_started
 * @property {{fight: string, round: number, seat: number, seal: string}} sealed
 * @property {Round & {fight: string, score: number[]}} revealed
 * @property {{fight: string, round: number, seat: number, mood: string, face: string,
 *   reason: string | null}} bot_reacted
 * @property {{fight: string, seat: number, emote: Emote}} emoted
 * @property {{fight: string, winner: number | null, score: number[], stopped: boolean,
 *   reason: "finished" | "resigned" | "timeout" | "abandoned",
 *   ratings: {before: number, after: number}[] | null}} fight_ended
 * @property {{online: number, players: (Player & {fighting: boolean})[], challenges: Offer[],
 *   fights: Bout[]}} lobby
 * @property {{text: string, rows: string[]}} qr
 * @property {{code: string, message: string, request: string | null}} error
 */

/**
 * What the HTTP routes answer.
 * @typedef {{bots: {name: string, description: string, difficulty: number}[]}} Roster
 * @typedef {{players: (Tally & {id: string, name: string, rating: number})[],
 *   bots: (Tally & {name: string, rounds_won: number, rounds_lost: number})[]}} Leaderboard
 * @typedef {{player: Player, online: boolean, rating: number | null, record: Tally,
 *   ratings: {at: number, rating: number}[], opponents: (Tally & {opponent: Fighter})[]}} Profile
 * @typedef {{fight: string | null, at: number, opponent: Fighter, format: Format, score: number[],
 *   outcome: "won" | "lost" | "drew" | "stopped" | "abandoned"}} PastFight
 * @typedef {{fights: PastFight[], next: number | null}} PastFights
 * @typedef {{rounds: number, moves: Record<Move, number>,
 *   after: Record<"win" | "loss" | "tie", Record<"stay" | "up" | "down", number>>,
 *   habits: {kind: string, text: string}[], bots: {name: string, edge: number}[],
 *   nemesis: string | null}} Tells
 */

export {};

// All that the page knows. Screens are drawn from it, and only `state/` writes the server's part.

/** @import {Answer} from "../wire/api.js" */
/** @import {Status} from "../wire/connection.js" */
/** @import * as Wire from "../wire/protocol.js" */
/** @import {Asked} from "./asking.js" */
/** @import {Fight} from "./fight.js" */
/** @import {Party} from "./party/party.js" */

/** @typedef {Wire.ChallengeOpened & {deadline: number}} Outgoing */
/** @typedef {{text: string, until: number | null, link?: {label: string, href: string}}} Notice */

/** The server tells these afresh after each `welcome`. */
export const noChallenges = () => ({
  /** The player's open or direct one. */
  waiting: /** @type {Outgoing | null} */ (null),
  invite: /** @type {Outgoing | null} */ (null),
  incoming: /** @type {Wire.Challenged[]} */ ([]),
  /** A friend took up the player's invite, and waits. */
  friendWaiting: /** @type {Wire.ChallengeHeld | null} */ (null),
  /** The player took up a friend's, and waits. */
  waitingForFriend: /** @type {Wire.ChallengeHeld | null} */ (null),
});

/** @returns {Omit<Wire.Preferences, "type">} */
export const noPreferences = () => ({ mute_emotes: false, refuse_strangers: false, blocked: [] });

/** What the present socket has been asked for. A new one has been asked for nothing. */
export const nothingFollowed = () => ({
  lobby: false,
  fight: /** @type {string | null} */ (null),
  /** Fights asked for by `watch`, oldest first: their `fight_joined` is not the start of one. */
  watches: /** @type {Set<string>} */ (new Set()),
  qr: "",
  /** When to ask for the preferences again, if that was refused. */
  preferencesAt: Infinity,
});

/** What lasts only while the player stays at one address. */
export const freshVisit = () => ({
  id: Math.random(),
  scrolled: 0,
  /** What the HTTP routes said, by path. */
  answers: /** @type {Map<string, {answer: Answer<any>, freshUntil: number}>} */ (new Map()),
  typedName: /** @type {string | null} */ (null),
  nameProblem: "",
  /** The part of the screen that is open, such as a question. */
  unfolded: /** @type {string | null} */ (null),
  pagesShown: 1,
  /** What a move and Backspace do on a screen that is no fight. */
  keys: /** @type {{move: (move: Wire.Move) => void, undo: () => void} | null} */ (null),
  /** When a running replay takes its next step. */
  replayDue: /** @type {number | null} */ (null),
  /** Why the fight at this address can't be shown. */
  refusal: /** @type {Wire.Error | null} */ (null),
  /** A sign-in link's token and whose it is, until the player has said whether to use it. */
  signIn: /** @type {{token: string, holder: Answer<{player: Wire.PlayerInfo}> | null} | null} */ (
    null
  ),
});

export const state = {
  /** `#/fight/ID` is the page "fight" with that id. The lobby's page is "". */
  route: { page: "", id: "" },
  visit: freshVisit(),
  /** The visits before it, for Back. */
  trail: /** @type {ReturnType<typeof freshVisit>[]} */ ([]),
  notices: /** @type {Notice[]} */ ([]),

  /** The host's name for the lobby, and its rules. The served page has the name before any `welcome`. */
  community: {
    title: document.documentElement?.dataset.title ?? null,
    about: /** @type {string | null} */ (null),
  },

  line: /** @type {Status} */ ("connecting"),
  /** Whether the present socket has been welcomed, and the state squared with the server. */
  online: false,
  /** What has followed a `welcome`, until the server has told all. */
  greeting: /** @type {Wire.Message[] | null} */ (null),
  followed: nothingFollowed(),
  /** What the server was last told about whether this tab is hidden. */
  away: false,
  /** What the player asked for and the server has not answered, oldest first. */
  asked: /** @type {Asked[]} */ ([]),

  account: {
    player: /** @type {Wire.PlayerInfo | null} */ (null),
    token: "",
    /** The token of the last `hello`. */
    offered: /** @type {string | null} */ (null),
    /** A token from another device. It replaces ours only once it has worked. */
    carried: /** @type {string | null} */ (null),
    remember: true,
    /** This lobby's address, as others can reach it. */
    link: "",
    localOnly: false,
    /** What keeps the player out. */
    barrier: /** @type {"password" | Wire.SignedOut["reason"] | null} */ (null),
    /** Why the last `hello` was turned away. */
    refusal: "",
    /** When to see whether a ban has been lifted. */
    recheckAt: 0,
  },
  preferences: noPreferences(),
  challenges: noChallenges(),
  /** The code of the hand that the player left last. */
  lastHand: /** @type {string | null} */ (null),
  fights: /** @type {Map<string, Fight>} */ (new Map()),
  /** The id of the player's own fight, while it lasts. */
  live: /** @type {string | null} */ (null),
  /** The one that ended last. Its end may be shown again, which is not the start of a fight. */
  lastFought: /** @type {string | null} */ (null),
  /** The player's fight, if they have yet to be taken to it. */
  summons: /** @type {string | null} */ (null),
  /** Until when a result keeps the screen from the next fight. */
  lingerUntil: 0,
  lastTap: { move: /** @type {Wire.Move | null} */ (null), at: -Infinity },
  lobby: /** @type {Omit<Wire.Lobby, "type">} */ ({
    online: 0,
    players: [],
    challenges: [],
    fights: [],
  }),
  parties: /** @type {Map<string, Party>} */ (new Map()),
  /** What parties do, once that has been fetched. Until then their messages wait. */
  partying: /** @type {typeof import("./party/parties.js") | null} */ (null),
  partyNews: /** @type {Wire.Message[]} */ ([]),
  /** Set while this tab is a party's big screen, and no player. */
  bigScreen: /** @type {{code: string, fight: string | null} | null} */ (null),
  qr: { text: "", rows: /** @type {string[]} */ ([]) },
};

/** @param {{id: string | null}} who */
export const isMe = (who) => who.id !== null && who.id === state.account.player?.id;

export const liveFight = () => (state.live && state.fights.get(state.live)) || null;

export const shownFightId = () =>
  state.route.page === "fight" ? state.route.id : (state.bigScreen?.fight ?? null);

export const shownFight = () => state.fights.get(shownFightId() ?? "") ?? null;

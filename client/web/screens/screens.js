// Which screen the address and the connection call for.

import { loadStyles } from "../device/dom.js";
import { loadParties } from "../state/partying.js";
import { shownFight, state } from "../state/state.js";
import { lobbyLink, message } from "../widgets/message.js";
import { say } from "../words/words.js";
import { fightScreen } from "./fight/fight.js";
import { gateScreen } from "./frame/gate.js";
import { along, forHands, forPlayer, forSolo, onDemand } from "./lazy.js";
import { inviteScreen } from "./lobby/invite.js";
import { lobbyScreen } from "./lobby/lobby.js";

/** @typedef {(id: string) => import("../widgets/message.js").Screen} Drawer */

/** @type {Map<string, Drawer>} Those on the way to a fight come with the page, since a clock may be running. */
const SCREENS = new Map([
  ["", lobbyScreen],
  ["invite", inviteScreen],
  ["fight", anyFightScreen],
  ["ahead", onDemand(async () => (await forHands(import("./hands/ahead.js"))).aheadScreen)],
  ["hands", onDemand(async () => (await forHands(import("./hands/lists.js"))).handsScreen)],
  ["daily", onDemand(async () => (await forSolo(import("./solo/daily.js"))).dailyScreen)],
  ["ladder", onDemand(async () => (await forSolo(import("./solo/ladder.js"))).ladderScreen)],
  ["bots", onDemand(async () => (await forSolo(import("./solo/roster.js"))).rosterScreen)],
  ["player", onDemand(async () => (await forPlayer(import("./player/profile.js"))).profileScreen)],
  ["you", onDemand(async () => (await forPlayer(import("./player/profile.js"))).ownProfileScreen)],
  ["leaderboard", onDemand(async () => (await forPlayer(import("./player/ranks.js"))).ranksScreen)],
  ["tells", onDemand(async () => (await forPlayer(import("./player/tells.js"))).tellsScreen)],
  [
    "settings",
    onDemand(async () => (await forPlayer(import("./player/settings.js"))).settingsScreen),
  ],
  ["carry", onDemand(async () => (await forPlayer(import("./player/carry.js"))).carryScreen)],
  ["party", onDemand(async () => (await forParty(import("./party/party.js"))).partyScreen)],
  [
    "screen",
    onDemand(async () => (await forParty(import("./big/big.js"), "big", "boards")).bigScreen),
  ],
]);

/** @template Module @param {Promise<Module>} module @param {string[]} sheets its own styles */
const forParty = (module, ...sheets) =>
  along(module, loadParties(), ...["player", "contest", "party", ...sheets].map(loadStyles));

const handFight = onDemand(async () => (await forHands(import("./hands/hand.js"))).handFightScreen);
const dailyFight = onDemand(
  async () => (await forSolo(import("./solo/daily.js"))).dailyFightScreen,
);
const rungFight = onDemand(async () => (await forSolo(import("./solo/ladder.js"))).rungFightScreen);

function anyFightScreen() {
  const fight = shownFight();
  if (fight?.hand) return handFight(fight);
  if (fight?.daily) return dailyFight(fight);
  return fight?.rung ? rungFight(fight) : fightScreen();
}

export const currentScreen = () =>
  gateScreen() ??
  SCREENS.get(state.route.page)?.(state.route.id) ??
  message(say("load.no_page"), say("load.no_page.why"), lobbyLink());

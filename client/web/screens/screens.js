// Which screen the address and the connection call for.

import { loadStyles } from "../device/dom.js";
import { redraw } from "../device/redraw.js";
import { loadParties } from "../state/partying.js";
import { state } from "../state/state.js";
import { loading, lobbyLink, message, pendingScreen } from "../widgets/message.js";
import { isWanted } from "../wire/connection.js";
import { say } from "../words/words.js";
import { fightScreen } from "./fight/fight.js";
import { gateScreen } from "./frame/gate.js";
import { inviteScreen } from "./lobby/invite.js";
import { lobbyScreen } from "./lobby/lobby.js";

/** @typedef {(id: string) => import("../widgets/message.js").Screen} Drawer */

/** @type {Map<string, Drawer>} Those on the way to a fight come with the page, since a clock may be running. */
const SCREENS = new Map([
  ["", lobbyScreen],
  ["invite", inviteScreen],
  ["fight", fightScreen],
  ["player", onDemand(async () => (await import("./player/profile.js")).profileScreen)],
  ["you", onDemand(async () => (await import("./player/profile.js")).ownProfileScreen)],
  ["leaderboard", onDemand(async () => (await import("./player/ranks.js")).ranksScreen)],
  ["tells", onDemand(async () => (await import("./player/tells.js")).tellsScreen)],
  ["settings", onDemand(async () => (await import("./player/settings.js")).settingsScreen)],
  ["carry", onDemand(async () => (await import("./player/carry.js")).carryScreen)],
  ["party", onDemand(async () => (await forParty(import("./party/party.js"))).partyScreen)],
  [
    "screen",
    onDemand(async () => (await forParty(import("./big/big.js"), "big", "boards")).bigScreen),
  ],
]);

/** @template Module @param {Promise<Module>} module @param {string[]} sheets its own styles */
const forParty = async (module, ...sheets) =>
  (
    await Promise.all([module, loadParties(), ...["contest", "party", ...sheets].map(loadStyles)])
  )[0];

/** @param {() => Promise<Drawer>} fetchDrawer @returns {Drawer} */
function onDemand(fetchDrawer) {
  /** @type {Drawer | undefined} */
  let drawer;
  // A browser remembers that an import failed, so only a reload tries it again.
  // That is why none is begun while the connection is down.
  const failed = () => pendingScreen({ status: 0 }, () => location.reload());
  return (id) => {
    if (!drawer) {
      if (isWanted() && !state.online) return loading();
      drawer = () => loading();
      fetchDrawer()
        .catch(() => failed)
        .then((fetched) => {
          drawer = fetched;
          redraw();
        });
    }
    return drawer(id);
  };
}

export const currentScreen = () =>
  gateScreen() ??
  SCREENS.get(state.route.page)?.(state.route.id) ??
  message(say("load.no_page"), say("load.no_page.why"), lobbyLink());

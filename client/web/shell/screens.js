// Which screen the address and the connection call for.

import { fightScreen } from "../fight/screen.js";
import { inviteScreen } from "../lobby/invite.js";
import { lobbyScreen } from "../lobby/screen.js";
import { account } from "../player/account.js";
import { carryScreen } from "../player/carry.js";
import { leaderboardScreen } from "../player/leaderboard.js";
import { profileScreen } from "../player/profile.js";
import { settingsScreen } from "../player/settings.js";
import { tellsScreen } from "../player/tells.js";
import { on } from "../wire/connection.js";
import { gateScreen } from "./gate.js";
import { notify } from "./notices.js";
import { lobbyLink, message } from "./parts.js";
import { route } from "./route.js";

/** @type {Map<string, (id: string) => import("./parts.js").Screen>} */
const SCREENS = new Map([
  ["", lobbyScreen],
  ["invite", inviteScreen],
  ["fight", fightScreen],
  ["player", profileScreen],
  ["leaderboard", leaderboardScreen],
  ["you", () => profileScreen(account.player?.id ?? "")],
  ["tells", tellsScreen],
  ["settings", settingsScreen],
  ["carry", carryScreen],
]);

/** Refusals of these are shown in place, or need no showing. */
const ANSWERED_ELSEWHERE = ["hello", "rename", "watch", "unwatch"];

on("error", ({ request, code, message: words }) => {
  // A second press of Rematch finds that the first has already worked.
  if (request === "rematch" && code === "busy") return;
  if (account.online && !ANSWERED_ELSEWHERE.includes(request ?? "")) notify(words);
});

export const currentScreen = () =>
  gateScreen() ??
  SCREENS.get(route.page)?.(route.id) ??
  message("No such page", "The link may have been cut short or mistyped.", lobbyLink());

import { patch } from "./device/dom.js";
import { drawWith, redraw } from "./device/redraw.js";
import { unlockSound } from "./device/sound.js";
import { liveFight, refreshFight, shownFight } from "./fight/fights.js";
import { noteTap, throwByKey } from "./fight/throwing.js";
import { challenges } from "./lobby/challenges.js";
import { followLobby } from "./lobby/listing.js";
import { account, followOtherTabs } from "./player/account.js";
import { frame } from "./shell/frame.js";
import { onRoute, readRoute, route } from "./shell/route.js";
import { currentScreen } from "./shell/screens.js";
import { tabTitle } from "./shell/title.js";
import { forgetAnswers } from "./wire/api.js";
import { connect, connection, on, wake } from "./wire/connection.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {string | null} */
let lastScene = null;

function draw() {
  const screen = currentScreen();
  const place = `${route.page}/${route.id}`;
  const focused = document.activeElement;
  patch(app, frame(screen, place));
  const title = tabTitle(screen.title);
  if (document.title !== title) document.title = title;

  // A keyboard or screen reader must never be left on something that has gone.
  const scene = `${place} ${account.barrier} ${route.page || challenges.waiting?.challenge}`;
  const moved = lastScene !== null && scene !== lastScene;
  if (moved) scrollTo(0, 0);
  if (moved || (focused && !focused.isConnected)) {
    const landing = app.querySelector("[data-landing]") ?? app.querySelector("main");
    if (landing instanceof HTMLElement) landing.focus({ preventScroll: true });
  }
  lastScene = scene;
}

connection.isUrgent = () => {
  const { waiting, waitingForFriend } = challenges;
  return Boolean(liveFight() || waiting || waitingForFriend || shownFight()?.ending === null);
};

onRoute(forgetAnswers);
on("welcome", forgetAnswers);
on("account", forgetAnswers);

addEventListener("hashchange", readRoute);
addEventListener("online", wake);
addEventListener("pageshow", wake);
addEventListener("click", noteTap);
addEventListener("keydown", throwByKey);
for (const gesture of ["click", "keydown"]) addEventListener(gesture, unlockSound, true);
addEventListener("storage", () => {
  followOtherTabs();
  redraw();
});
document.addEventListener("visibilitychange", () => {
  followLobby();
  if (document.hidden) return;
  wake();
  refreshFight();
  redraw();
});

readRoute();
drawWith(draw);
connect();

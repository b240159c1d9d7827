import { guardingAim } from "../../device/aim.js";
import { patch } from "../../device/dom.js";
import { state } from "../../state/state.js";
import { currentScreen } from "../screens.js";
import { frame } from "./frame.js";
import { tabTitle } from "./title.js";

/** @type {string | null} */
let lastScene = null;
let lastTitle = "";

/** @param {Element} app */
const newsIn = (app) => [...app.querySelectorAll("[data-news]")];

/** Draw the whole page from the state. */
export function draw() {
  const { route, account, challenges } = state;
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const screen = currentScreen();
  const place = `${route.page}/${route.id}`;
  document.documentElement.className = screen.look ?? "";
  const focused = document.activeElement;
  guardingAim(app, () => {
    const oldNews = newsIn(app);
    patch(app, frame(screen, place));
    // In big text, it would appear below the fold.
    const news = newsIn(app).find((each) => !oldNews.includes(each));
    news?.scrollIntoView({ block: "nearest" });
  });
  const title = tabTitle(screen.title);
  if (title !== lastTitle) document.title = title;
  lastTitle = title;

  // A keyboard or screen reader must never be left on something that has gone.
  const scene = `${place} ${account.barrier} ${route.page || challenges.waiting?.challenge}`;
  const moved = lastScene !== null && scene !== lastScene;
  if (moved) scrollTo(0, state.visit.scrolled);
  if (moved || (focused && !focused.isConnected)) {
    const landing = app.querySelector("[data-landing]") ?? app.querySelector("main");
    if (landing instanceof HTMLElement) landing.focus({ preventScroll: true });
  }
  lastScene = scene;
}

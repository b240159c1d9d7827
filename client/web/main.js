// The wiring. Importing any other module does nothing.

import { drawWith, redraw } from "./device/redraw.js";
import { unlockSound } from "./device/sound.js";
import { draw } from "./screens/frame/draw.js";
import { followOtherTabs } from "./state/account.js";
import { dismissReports } from "./state/notices.js";
import { readRoute } from "./state/route.js";
import { comeBack, follow, startSession } from "./state/session.js";
import { pressKey } from "./state/throwing.js";
import { renewLanguageChoice } from "./widgets/language.js";
import { wake } from "./wire/connection.js";
import { loadWords } from "./words/words.js";

await loadWords();

addEventListener("hashchange", dismissReports);
addEventListener("hashchange", readRoute);
addEventListener("online", wake);
addEventListener("pageshow", wake);
addEventListener("keydown", pressKey);
for (const gesture of ["click", "keydown"]) addEventListener(gesture, unlockSound, true);
addEventListener("storage", () => {
  followOtherTabs();
  redraw();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) comeBack();
  redraw();
});

history.scrollRestoration = "manual";
renewLanguageChoice();
readRoute();
startSession();
drawWith(() => {
  follow();
  draw();
});

// The wiring. Importing any other module does nothing.

import { drawWith, redraw } from "./device/redraw.js";
import { unlockSound } from "./device/sound.js";
import { draw } from "./screens/frame/draw.js";
import { followOtherTabs } from "./state/account.js";
import { readRoute } from "./state/route.js";
import { comeBack, follow, startSession } from "./state/session.js";
import { noteTap, throwByKey } from "./state/throwing.js";
import { wake } from "./wire/connection.js";
import { loadWords } from "./words/words.js";

await loadWords();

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
  if (!document.hidden) comeBack();
  redraw();
});

readRoute();
startSession();
drawWith(() => {
  follow();
  draw();
});

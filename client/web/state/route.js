import { redraw } from "../device/redraw.js";
import { refreshAnswers } from "./answers.js";
import { freshVisit, state } from "./state.js";

const VISITS_KEPT = 10;

/** @param {string} page @param {string} id */
export const isAt = (page, id) => state.route.page === page && state.route.id === id;

/** @param {string} path @param {{replace?: boolean}} [options] */
export function go(path, { replace = false } = {}) {
  const hash = `#/${path}`;
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  readRoute();
}

export function readRoute() {
  const [, page = "", id = ""] = location.hash.split("/");
  // Chat apps glue punctuation to links, and an id goes on into request paths.
  state.route = { page, id: id.replace(/%[0-9a-f]{2}|[^\w-]/gi, "").slice(0, 200) };

  // Back finds a screen as it was left.
  state.visit.scrolled = scrollY;
  state.trail = [...state.trail, state.visit].slice(-VISITS_KEPT);
  const earlier = state.trail.findLast((visit) => visit.id === history.state?.visit);
  const roster = state.visit.answers.get("bots");
  state.visit = freshVisit();
  // It never changes, and nearly every screen takes a bot's title from it.
  if (roster?.answer.data) state.visit.answers.set("bots", roster);
  if (earlier && page !== "invite") {
    const { pagesShown, scrolled, answers } = earlier;
    Object.assign(state.visit, { pagesShown, scrolled, answers });
    refreshAnswers();
  }
  // The query was for a crawler. Left in the address, it would preview the wrong thing.
  history.replaceState({ visit: state.visit.id }, "", location.pathname + location.hash);
  redraw();
}

/** Whatever was typed or pasted: a link of any kind, an invite's code, or a token. @param {string} typed */
export function openTyped(typed) {
  const linked = typed.match(/#\/(\w+(\/\S+)?)/)?.[1];
  const bare = typed.replace(/.*\/|[^0-9a-z]/gi, "");
  go(linked ?? (/^[0-9a-f]{24,}$/i.test(bare) ? `carry/${bare.toLowerCase()}` : `invite/${bare}`));
}

/** Open one part of the screen, or with null close it. @param {string | null} part */
export function unfold(part) {
  state.visit.unfolded = part;
}

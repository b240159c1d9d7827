import { redraw } from "../device/redraw.js";
import { forgetAnswers } from "./answers.js";
import { freshVisit, state } from "./state.js";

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
  state.visit = freshVisit();
  forgetAnswers();
  redraw();
}

/** Open one part of the screen, or with null close it. @param {string | null} part */
export function unfold(part) {
  state.visit.unfolded = part;
}

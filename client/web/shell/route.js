import { redraw } from "../device/redraw.js";

/** `#/fight/ID` is the page "fight" with that id. The lobby's page is "". */
export const route = { page: "", id: "" };

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onRoute = (listener) => listeners.push(listener);

/** @param {string} page @param {string} id */
export const isAt = (page, id) => route.page === page && route.id === id;

/** @param {string} path @param {{replace?: boolean}} [options] */
export function go(path, { replace = false } = {}) {
  const hash = `#/${path}`;
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  readRoute();
}

export function readRoute() {
  const [, page = "", id = ""] = location.hash.split("/");
  // Chat apps glue punctuation to links, and an id goes on into request paths.
  Object.assign(route, { page, id: id.replace(/%[0-9a-f]{2}|[^\w-]/gi, "").slice(0, 200) });
  for (const listener of listeners) listener();
  redraw();
}

import { redraw } from "../device/redraw.js";
import { stored } from "../device/storage.js";
import { account } from "../player/account.js";

/**
 * Neither field is set while it loads. `status` is 0 when the server could not be reached.
 * @template T @typedef {{data?: T, failure?: {status: number, message: string}}} Answer
 */

/** @type {Map<string, Answer<any>>} */
const answers = new Map();

/** @param {string} path @returns {Promise<Answer<any>>} */
export async function get(path) {
  const headers = new Headers({ "Throwdown-Token": account.token });
  const password = stored.get("password");
  if (password) headers.set("Authorization", `Bearer ${encodeURIComponent(password)}`);
  try {
    const response = await fetch(`api/${path}`, { headers, cache: "no-store" });
    const data = await response.json();
    return response.ok ? { data } : { failure: { status: response.status, message: data.message } };
  } catch {
    return { failure: { status: 0, message: "The server could not be reached." } };
  }
}

/** For views: asks once, and redraws when the answer is in. @param {string} path @returns {Answer<any>} */
export function load(path) {
  const known = answers.get(path);
  if (known) return known;
  const answer = {};
  if (account.online) {
    answers.set(path, answer);
    get(path).then((result) => {
      Object.assign(answer, result);
      redraw();
    });
  }
  return answer;
}

/** The roster is kept, since it never changes while a server runs. */
export function forgetAnswers() {
  for (const [path, { data }] of answers) if (path !== "bots" || !data) answers.delete(path);
}

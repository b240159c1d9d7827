// Parts of the page that the first load does without.

import { loadStyles } from "../device/dom.js";
import { redraw } from "../device/redraw.js";
import { state } from "../state/state.js";
import { failureHint, loading, pendingScreen } from "../widgets/message.js";
import { isWanted } from "../wire/connection.js";
import { loadWords } from "../words/words.js";

/** @import {Screen} from "../widgets/message.js" */

/** @template Module @param {Promise<Module>} module @param {Promise<unknown>[]} needs */
export const along = async (module, ...needs) => (await Promise.all([module, ...needs]))[0];

/** @template Module @param {Promise<Module>} module */
export const forPlayer = (module) =>
  along(module, loadWords(".player"), ...["player", "record"].map(loadStyles));

/** @template Module @param {Promise<Module>} module */
export const forSolo = (module) => along(forPlayer(module), loadWords(".solo"), loadStyles("solo"));

/** @template Module @param {Promise<Module>} module */
export const forHands = (module) => along(forSolo(module), loadStyles("hands"));

/**
 * @template Subject, Drawn
 * @param {() => Promise<(subject: Subject) => Drawn>} fetchDrawer
 * @param {() => Drawn} meanwhile @param {() => Drawn} failed
 * @returns {(subject: Subject) => Drawn}
 */
function lazily(fetchDrawer, meanwhile, failed) {
  /** @type {((subject: Subject) => Drawn) | undefined} */
  let drawer;
  // A browser remembers that an import failed, so only a reload tries it again.
  // That is why none is begun while the connection is down.
  return (subject) => {
    if (!drawer) {
      if (isWanted() && !state.online) return meanwhile();
      drawer = () => meanwhile();
      fetchDrawer()
        .catch(() => failed)
        .then((fetched) => {
          drawer = fetched;
          redraw();
        });
    }
    return drawer(subject);
  };
}

const reload = () => location.reload();

/** @template Subject @param {() => Promise<(subject: Subject) => Screen>} fetchDrawer */
export const onDemand = (fetchDrawer) =>
  lazily(fetchDrawer, loading, () => pendingScreen({ status: 0 }, reload));

/** @template Subject @param {() => Promise<(subject: Subject) => import("../device/dom.js").Child>} fetchDrawer */
export const partOnDemand = (fetchDrawer) =>
  lazily(
    fetchDrawer,
    () => null,
    () => failureHint({ status: 0 }, reload),
  );

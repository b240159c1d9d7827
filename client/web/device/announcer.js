const KEPT = 4;

/** Say something to a screen reader. @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > KEPT) log.firstElementChild?.remove();
}

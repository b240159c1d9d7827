// A press counts only where it was aimed. A control that has just appeared, moved or changed its
// meaning can't have been aimed at yet, so the styles let pointers pass it by while it settles.

const SETTLE_MS = 500;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {Element} root */
const controlsIn = (root) => [...root.querySelectorAll("button, a")];

/** @param {Element} control */
const sightOf = (control) => ({
  box: control.getBoundingClientRect(),
  meaning: control.getAttribute("aria-label") ?? control.textContent,
});

/** Whether a finger on the middle of one box is also on the other. @param {DOMRect} was @param {DOMRect} now */
const overlaps = (was, now) =>
  Math.abs(was.x + was.width / 2 - (now.x + now.width / 2)) <= now.width / 2 &&
  Math.abs(was.y + was.height / 2 - (now.y + now.height / 2)) <= now.height / 2;

/** @param {Element} root @param {() => void} change what may rearrange its controls */
export function guardingAim(root, change) {
  const before = new Map(controlsIn(root).map((control) => [control, sightOf(control)]));
  change();
  const unsettled = controlsIn(root).filter((control) => {
    const [was, now] = [before.get(control), sightOf(control)];
    return !was || was.meaning !== now.meaning || !overlaps(was.box, now.box);
  });
  for (const control of unsettled) {
    control.toggleAttribute("data-settling", true);
    clearTimeout(timers.get(control));
    timers.set(
      control,
      setTimeout(() => control.removeAttribute("data-settling"), SETTLE_MS),
    );
  }
}

// The whole page is drawn from its state, after any message, input or tick of a countdown.

let draw = () => {};
let queued = false;
let timer = 0;
let due = Infinity;

/** @param {() => void} drawer */
export function drawWith(drawer) {
  draw = drawer;
  for (const type of ["click", "input", "change", "submit", "keydown"]) {
    addEventListener(type, redraw);
  }
  redraw();
}

/** Not on an animation frame: a background tab gets none, and its title must still change. */
export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    draw();
  });
}

/** @param {number} delay */
function redrawIn(delay) {
  if (performance.now() + delay >= due) return;
  due = performance.now() + delay;
  clearTimeout(timer);
  timer = setTimeout(() => {
    due = Infinity;
    redraw();
  }, delay + 1);
}

/** Deadlines are on the monotonic clock, so the device's date cannot matter. @param {number} seconds */
export const deadlineIn = (seconds) => performance.now() + seconds * 1000;

/** Whole seconds to go. The page is redrawn when that changes. @param {number} deadline */
export function secondsUntil(deadline) {
  const left = deadline - performance.now();
  if (left <= 0) return 0;
  redrawIn(left % 1000);
  return Math.ceil(left / 1000);
}

/** The page is redrawn when this stops being true. @param {number} deadline */
export function isAhead(deadline) {
  const left = deadline - performance.now();
  if (left > 0) redrawIn(left);
  return left > 0;
}

let isHeld = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

/** Keep the display from sleeping, where the browser allows it. A hidden tab loses its lock. @param {boolean} isWanted */
export function keepAwake(isWanted) {
  const hold = isWanted && !document.hidden;
  if (hold === isHeld) return;
  isHeld = hold;
  if (hold) lock = navigator.wakeLock?.request("screen").catch(() => null);
  else lock?.then((held) => held?.release());
}

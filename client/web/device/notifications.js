// The system's notifications, for a player who is in another tab or app.

/** Android's browsers have the name, but refuse a page that has no service worker. @param {string} text */
function tryShowing(text) {
  try {
    const shown = new Notification(text, { tag: "throwdown", icon: "icon.svg" });
    shown.onclick = () => {
      focus();
      shown.close();
    };
    return true;
  } catch {
    return false;
  }
}

const permission = () => window.Notification?.permission;

/** @type {boolean | undefined} */
let isSupported;

export function mayAskToNotify() {
  if (permission() !== "default") return false;
  // Without permission, the trial shows nothing.
  isSupported ??= tryShowing("");
  return isSupported;
}

export const askToNotify = () => Notification.requestPermission();

/** @param {string} text */
export function notifyIfAway(text) {
  if (document.hidden && permission() === "granted") tryShowing(text);
}

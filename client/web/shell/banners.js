// What needs the player's attention, whichever screen they are on.

import { h } from "../device/dom.js";
import { liveFight, shownFight } from "../fight/fights.js";
import { answer, challenges, leaveFightFor } from "../lobby/challenges.js";
import { account } from "../player/account.js";
import { connection, wake } from "../wire/connection.js";
import { button, icon, name } from "./parts.js";
import { route } from "./route.js";
import { formatText } from "./words.js";

/** @import {Child} from "../device/dom.js" */
/** @import {Messages} from "../wire/protocol.js" */

const MOST_OFFERS = 2;

/** @param {string} key @param {Child} text @param {Child[]} actions */
const banner = (key, text, ...actions) =>
  h("div.banner", { key }, h("p", text), h("div.actions", ...actions));

/** @param {Messages["challenged"]} offer */
function offerBanner(offer) {
  const fight = liveFight();
  const wish = offer.rematch ? "wants a rematch" : "challenges you";
  const onclick = () => answer("decline", offer);
  const decline = { type: "button", title: "Decline", "aria-label": "Decline", onclick };
  return banner(
    offer.challenge,
    [name(offer.by), ` ${wish}, ${formatText(offer.format)}`],
    !fight && button("primary.small", () => answer("accept", offer), "Accept"),
    fight?.opponent.bot &&
      button("primary.small", () => leaveFightFor(offer.challenge), "Leave and accept"),
    h("button.icon-button", decline, icon("close")),
  );
}

/** @param {Messages["challenge_held"]} hold */
function friendBanner({ accepter }) {
  const canLeave = liveFight()?.opponent.bot;
  return banner(
    "friend",
    [name(accepter), canLeave ? " is waiting for you" : " will play you after this fight"],
    canLeave && button("primary.small", () => leaveFightFor(null), "Leave and play"),
  );
}

export function banners() {
  if (!account.player || account.barrier) return [];
  if (!account.online) {
    const text = h("p", { role: "alert" }, account.refusal || "Connection lost. Reconnecting…");
    const retry = connection.status !== "open" && button("small", wake, "Try now");
    return [h("div.banner.offline", text, h("div.actions", retry))];
  }
  const { incoming, friendWaiting, waiting, waitingForFriend: held } = challenges;
  const [fight, shown] = [liveFight(), shownFight()];
  const isWaitingInSight = route.page === "" || (shown?.ending && shown.seat !== null);
  // The result's own button answers a rematch.
  const offers = incoming.filter(({ rematch }) => !rematch || rematch !== shown?.id);
  return [
    friendWaiting && friendBanner(friendWaiting),
    ...offers.slice(0, MOST_OFFERS).map(offerBanner),
    fight &&
      fight !== shown &&
      banner(
        "fight",
        ["You are in a fight with ", name(fight.opponent)],
        h("a.button.primary.small", { href: `#/fight/${fight.id}` }, "Return"),
      ),
    waiting &&
      !isWaitingInSight &&
      banner(
        "waiting",
        waiting.to ? ["Waiting for ", name(waiting.to)] : "Looking for an opponent",
        button("small", () => answer("cancel", waiting), "Cancel"),
      ),
    held &&
      route.page !== "invite" &&
      banner(
        "held",
        ["Waiting for ", name(held.by)],
        button("small", () => answer("decline", held), "Give up"),
      ),
  ];
}

// What needs the player's attention, whichever screen they are on.

import { h } from "../device/dom.js";
import { answer, leaveFightFor, offerSentence } from "../state/challenges.js";
import { currentNotice, dismissNotice } from "../state/notices.js";
import { liveFight, shownFight, state } from "../state/state.js";
import { wake } from "../wire/connection.js";
import { say } from "../words/words.js";
import { button, icon, phrase } from "./parts.js";

/** @import {Child} from "../device/dom.js" */
/** @import {Challenged, ChallengeHeld} from "../wire/protocol.js" */

const MOST_OFFERS = 2;

/** @param {string} key @param {Child} text @param {Child[]} actions */
const banner = (key, text, ...actions) =>
  h("div.banner", { key }, h("p", text), h("div.actions", ...actions));

/** @param {string} label @param {() => void} onclick */
const closeButton = (label, onclick) =>
  h(
    "button.icon-button",
    { type: "button", title: label, "aria-label": label, onclick },
    icon("close"),
  );

/** @param {Challenged} offer */
function offerBanner(offer) {
  const fight = liveFight();
  return banner(
    offer.challenge,
    phrase(...offerSentence(offer)),
    !fight && button("primary.small", () => answer("accept", offer), say("button.accept")),
    fight?.opponent.bot &&
      button("primary.small", () => leaveFightFor(offer.challenge), say("button.leave_and_accept")),
    closeButton(say("button.decline"), () => answer("decline", offer)),
  );
}

/** @param {ChallengeHeld} hold */
function friendBanner({ accepter }) {
  const canLeave = liveFight()?.opponent.bot;
  return banner(
    "friend",
    phrase(canLeave ? "call.friend_waiting" : "call.friend_next", { name: accepter }),
    canLeave && button("primary.small", () => leaveFightFor(null), say("button.leave_and_play")),
  );
}

function offlineBanner() {
  const text = h("p", { role: "alert" }, state.account.refusal || say("line.lost"));
  const retry = state.line !== "open" && button("small", wake, say("line.try_now"));
  return h("div.banner.offline", text, h("div.actions", retry));
}

export function banners() {
  const { account, route } = state;
  if (!account.player || account.barrier) return [];
  if (!state.online) return [offlineBanner()];
  const { incoming, friendWaiting, waiting, waitingForFriend: held } = state.challenges;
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
        phrase("call.in_fight", { name: fight.opponent }),
        h("a.button.primary.small", { href: `#/fight/${fight.id}` }, say("call.return")),
      ),
    waiting &&
      !isWaitingInSight &&
      banner(
        "waiting",
        waiting.to ? phrase("wait.player", { name: waiting.to }) : say("wait.anyone"),
        button("small", () => answer("cancel", waiting), say("button.cancel")),
      ),
    held &&
      route.page !== "invite" &&
      banner(
        "held",
        phrase("wait.player", { name: held.by }),
        button("small", () => answer("decline", held), say("button.give_up")),
      ),
  ];
}

export function toast() {
  const notice = currentNotice();
  if (!notice) return null;
  const { text, link } = notice;
  return h(
    "aside.toast",
    { key: text, "aria-label": say("frame.notice") },
    h("p", text),
    link && h("a", { href: link.href, onclick: dismissNotice }, link.label),
    closeButton(say("frame.dismiss"), dismissNotice),
  );
}

// What needs the player's attention, whichever screen they are on.

import { h } from "../device/dom.js";
import { accept, offerSentence, withdraw } from "../state/challenges.js";
import { openChallenges } from "../state/lobby.js";
import { currentNotices, dismissNotices } from "../state/notices.js";
import { liveFight, shownFight, state } from "../state/state.js";
import { wake } from "../wire/connection.js";
import { inFormat, say } from "../words/words.js";
import { partyLink } from "./message.js";
import { button, casualTag, closeButton, phrase } from "./parts.js";
import { pestMenu } from "./pests.js";

/** @import {Child} from "../device/dom.js" */
/** @import {Challenged, ChallengeHeld} from "../wire/protocol.js" */

const MOST_SHOWN = 2;

/** @param {string} key @param {Child} text @param {Child[]} actions */
const banner = (key, text, ...actions) =>
  h("div.banner", { key }, h("p", text), h("div.actions", ...actions));

/** @param {Challenged} offer */
function offerBanner(offer) {
  const fight = liveFight();
  const { opener, choices } = pestMenu(offer.by, "call");
  return h(
    "div.banner.offer",
    { key: offer.challenge },
    h("p", phrase(...offerSentence(offer)), offer.casual && " ", casualTag(offer)),
    h(
      "div.actions",
      !fight && button("primary.small", () => accept(offer), say("button.accept")),
      fight?.canBeLeft &&
        button("primary.small", () => accept(offer), say("button.leave_and_accept")),
      closeButton(say("button.decline"), () => withdraw("decline", offer)),
      opener,
    ),
    choices,
  );
}

/** @param {ChallengeHeld} hold */
function friendBanner(hold) {
  const fight = liveFight();
  const mustFinish = fight && !fight.canBeLeft;
  return banner(
    "friend",
    phrase(mustFinish ? "call.friend_next" : "call.friend_waiting", { name: hold.accepter }),
    fight?.canBeLeft && button("primary.small", () => accept(hold), say("button.leave_and_play")),
  );
}

/** Somebody who asked for a casual fight must be told of a rated one, too. @param {{casual: boolean}} other */
const stakesTag = (other) =>
  casualTag(other) || (state.challenges.waiting?.casual && h("span.tag", say("tag.rated")));

/** Somebody else pressed Play too, but on other terms. */
function otherSearchBanner() {
  const other = openChallenges().at(-1);
  if (!other || state.challenges.waiting?.kind !== "open") return null;
  return banner(
    other.challenge,
    [
      ...phrase(...inFormat("call.searching", other.format, { name: other.by })),
      " ",
      stakesTag(other),
    ],
    button("primary.small", () => accept(other), say("button.accept")),
  );
}

function contestBanner() {
  const way = state.partying?.reminder();
  return way && banner("contest", phrase(...way.next), partyLink(way.code, "primary.small"));
}

function offlineBanner() {
  const text = h("p", { role: "alert" }, state.account.refusal || say("line.lost"));
  const retry = state.line !== "open" && button("small", wake, say("line.try_now"));
  return h("div.banner.offline", text, h("div.actions", retry));
}

function banners() {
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
    ...offers.slice(0, MOST_SHOWN).map(offerBanner),
    otherSearchBanner(),
    contestBanner(),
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
        button("small", () => withdraw("cancel", waiting), say("button.cancel")),
      ),
    held &&
      route.page !== "invite" &&
      banner(
        "held",
        phrase("wait.player", { name: held.by }),
        button("small", () => withdraw("decline", held), say("button.give_up")),
      ),
  ];
}

/** @param {import("../state/state.js").Notice} notice */
function toast(notice) {
  const { text, link } = notice;
  const dismiss = () => dismissNotices((each) => each === notice);
  return h(
    "div.toast",
    { key: text },
    h("p", text),
    link && h("a", { href: link.href, onclick: dismiss }, link.label),
    closeButton(say("frame.dismiss"), dismiss),
  );
}

export const calls = () => h("aside.banners", { "aria-label": say("frame.calls") }, banners());

export const toasts = () =>
  h(
    "aside.toasts",
    { "aria-label": say("frame.notice") },
    currentNotices().slice(-MOST_SHOWN).map(toast),
  );

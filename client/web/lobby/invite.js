// An invite's link, as its sender and as the friend see it.

import { h } from "../device/dom.js";
import { secondsUntil } from "../device/redraw.js";
import { liveFight } from "../fight/fights.js";
import { account, isMe } from "../player/account.js";
import { nameField } from "../player/namefield.js";
import { pendingScreen } from "../shell/gate.js";
import { linkField, localOnlyWarning, qrCode } from "../shell/linkcard.js";
import { botTag, button, hand, hint, lobbyLink, message, name } from "../shell/parts.js";
import { go } from "../shell/route.js";
import { capital, clockText, formatText, isolated } from "../shell/words.js";
import { load } from "../wire/api.js";
import { answer, challenge, challenges, leaveFightFor } from "./challenges.js";

/** @import {Child} from "../device/dom.js" */
/** @import {Screen} from "../shell/parts.js" */
/** @import {Offer} from "../wire/protocol.js" */

/** @param {import("./challenges.js").Outgoing} invite @returns {Screen} */
function senderScreen(invite) {
  const { challenge: code, format } = invite;
  const link = invite.link ?? `${account.link}#/invite/${code}`;
  const seconds = secondsUntil(invite.deadline);
  const cancel = () => {
    answer("cancel", invite);
    go("", { replace: true });
  };
  const body = h(
    "section.card.invitation",
    h("h1", "Invite a friend"),
    hint(
      `${capital(formatText(format))}. The fight starts when they accept, any time in 24 hours.`,
    ),
    localOnlyWarning(),
    linkField("Invite link", link, "Rock, paper, scissors. Fight me!"),
    h(
      "div.in-person",
      qrCode(link),
      h(
        "div",
        hint("Side by side? Let them scan. On a call? Read out this code:"),
        h("p.code", h("span", code.slice(0, 5)), " ", h("span", code.slice(5))),
      ),
    ),
    seconds > 0 &&
      hint(
        "While you wait, the watcher steps in after ",
        h("strong", { role: "timer" }, clockText(seconds)),
        ". Your invite stays good.",
      ),
    h(
      "div.actions",
      !liveFight() && button("plain", () => answer("skip_wait", invite), "Play it now"),
      button("plain", cancel, "Cancel invite"),
    ),
  );
  return { title: "Invite a friend", body };
}

/** @param {string} title @param {Child} heading @param {Child[]} content @returns {Screen} */
const callCard = (title, heading, ...content) => ({
  title,
  body: h(
    "section.card.call",
    h("div.ring.idle", h("div.arm.near", hand("rock")), h("div.arm.far", hand("rock"))),
    h("div.starter", h("h1", { tabindex: -1, "data-landing": true }, heading), ...content),
  ),
});

/** @param {Offer & {held: boolean}} offer */
function friendScreen(offer) {
  const inFight = liveFight()?.opponent;
  return callCard(
    `${isolated(offer.by)} challenges you`,
    [name(offer.by), botTag(offer.by), " challenges you"],
    hint(`Rock, paper, scissors: ${formatText(offer.format)}.`),
    nameField(),
    !inFight && button("primary.huge", () => answer("accept", offer), "Accept"),
    inFight?.bot && button("primary", () => leaveFightFor(offer.challenge), "Leave and accept"),
    inFight && !inFight.bot && hint("Finish your fight first. The invite will wait."),
  );
}

/** @param {string} code @returns {Screen} */
export function inviteScreen(code) {
  /** @type {import("../wire/api.js").Answer<Offer & {held: boolean}>} */
  const { data, failure } = code === challenges.invite?.challenge ? {} : load(`invites/${code}`);
  // The server reads a code however it was typed, and answers with the true one.
  const id = data?.challenge ?? code;
  const { invite, waitingForFriend: hold } = challenges;
  if (invite?.challenge === id) return senderScreen(invite);
  if (hold?.challenge === id) {
    return callCard(
      `Waiting for ${isolated(hold.by)}`,
      ["Waiting for ", name(hold.by)],
      hint("They are away or in another fight. Stay here: yours starts the moment they are free."),
      button("plain", () => answer("decline", hold), "Give up"),
    );
  }
  if (data && !isMe(data.by)) return friendScreen(data);
  if (!data && failure?.status !== 404) return pendingScreen(failure);
  return message(
    "This invite is over",
    "An invite lasts for one fight or 24 hours, so it was probably used, cancelled or left too " +
      "long. If you typed the code, check it. Otherwise ask your friend for a new one.",
    button("primary", () => challenge(), "Play someone else"),
    lobbyLink(),
  );
}

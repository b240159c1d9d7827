// An invite's link, as its sender and as the friend see it.

import { h } from "../../device/dom.js";
import { askToNotify, mayAskToNotify } from "../../device/notifications.js";
import { redraw, secondsUntil } from "../../device/redraw.js";
import { load } from "../../state/answers.js";
import { accept, challenge, skipWait, withdraw } from "../../state/challenges.js";
import { startParty } from "../../state/partying.js";
import { isMe, liveFight, state } from "../../state/state.js";
import { codeEntry } from "../../widgets/codeentry.js";
import { inPerson, linkField, localOnlyWarning } from "../../widgets/linkcard.js";
import { callCard, lobbyLink, message, pendingScreen } from "../../widgets/message.js";
import { nameField } from "../../widgets/namefield.js";
import { botTag, button, casualHint, hint, name, phrase, timer } from "../../widgets/parts.js";
import { inFormat, say } from "../../words/words.js";
import { forHands, onDemand } from "../lazy.js";

/** @import {Screen} from "../../widgets/message.js" */
/** @import {Invite} from "../../wire/routes.js" */

const handScreen = onDemand(async () => (await forHands(import("../hands/hand.js"))).handScreen);

/** @param {import("../../state/state.js").Outgoing} invite @returns {Screen} */
function senderScreen(invite) {
  const { challenge: code, format } = invite;
  const link = invite.link ?? "";
  const seconds = secondsUntil(invite.deadline);
  const body = h(
    "section.card.invitation",
    h("h1", say("invite.title")),
    hint(say(...inFormat("invite.terms", format))),
    casualHint(invite),
    localOnlyWarning(),
    linkField(say("invite.link"), link, say("invite.pitch")),
    inPerson(link, code),
    hint(
      say("invite.away"),
      " ",
      mayAskToNotify() && button("link", () => askToNotify().then(redraw), say("invite.notify")),
    ),
    seconds > 0 && hint(phrase("invite.watcher", { clock: timer("strong", seconds) })),
    h(
      "div.actions",
      !liveFight() && button("plain", () => skipWait(invite), say("button.play_now")),
      button("plain", () => withdraw("cancel", invite), say("invite.cancel")),
    ),
  );
  return { title: say("invite.title"), body };
}

/** @param {Invite} offer */
function friendScreen(offer) {
  const inFight = liveFight();
  return callCard(
    say("invite.from", { name: offer.by }),
    phrase("invite.from", { name: h("span", name(offer.by), botTag(offer.by)) }),
    hint(say(...inFormat("invite.game", offer.format))),
    casualHint(offer),
    nameField(),
    !inFight && button("primary.huge", () => accept(offer), say("button.accept")),
    inFight?.canBeLeft && button("primary", () => accept(offer), say("button.leave_and_accept")),
    inFight && !inFight.canBeLeft && hint(say("invite.finish_first")),
  );
}

/** @param {string} code @returns {Screen} */
export function inviteScreen(code) {
  const { invite, waitingForFriend: hold } = state.challenges;
  /** @type {import("../../wire/api.js").Answer<Invite>} */
  const { data, failure } = code === invite?.challenge ? {} : load(`invites/${code}`);
  // The server reads a code however it was typed, and answers with the true one.
  const id = data?.challenge ?? code;
  if (invite?.challenge === id) return senderScreen(invite);
  if (hold?.challenge === id) {
    return callCard(
      say("wait.player", { name: hold.by }),
      phrase("wait.player", { name: hold.by }),
      hint(say("invite.held")),
      button("plain", () => withdraw("decline", hold), say("button.give_up")),
    );
  }
  if (data?.hand) return handScreen(data);
  if (data && !isMe(data.by)) return friendScreen(data);
  if (!data && failure?.status !== 404) return pendingScreen(failure);
  if (failure?.args?.fight) {
    return message(
      say("invite.used"),
      say("invite.used.why"),
      h("a.button.primary", { href: `#/fight/${failure.args.fight}` }, say("invite.used.watch")),
      button("plain", startParty, say("lobby.party")),
    );
  }
  if (failure?.key === "refusal.not_found.invite") {
    // A party's code looks the same.
    const party = load(`parties/${code}`);
    if (party.failure?.status !== 404) return pendingScreen(party.failure);
    return message(
      say("invite.unknown"),
      say("invite.unknown.why"),
      codeEntry("invite"),
      lobbyLink(),
    );
  }
  return message(
    say("invite.over"),
    say("invite.over.why"),
    button("primary", () => challenge(), say("invite.someone_else")),
    lobbyLink(),
  );
}

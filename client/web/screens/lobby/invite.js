// An invite's link, as its sender and as the friend see it.

import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { load } from "../../state/answers.js";
import { answer, challenge, leaveFightFor } from "../../state/challenges.js";
import { go } from "../../state/route.js";
import { isMe, liveFight, state } from "../../state/state.js";
import { linkField, localOnlyWarning, qrCode } from "../../widgets/linkcard.js";
import { lobbyLink, message, pendingScreen } from "../../widgets/message.js";
import { nameField } from "../../widgets/namefield.js";
import { botTag, button, hand, hint, name, phrase } from "../../widgets/parts.js";
import { clockText } from "../../words/figures.js";
import { inFormat, say } from "../../words/words.js";

/** @import {Child} from "../../device/dom.js" */
/** @import {Screen} from "../../widgets/message.js" */
/** @import {Invite} from "../../wire/routes.js" */

/** @param {import("../../state/state.js").Outgoing} invite @returns {Screen} */
function senderScreen(invite) {
  const { challenge: code, format } = invite;
  const link = invite.link ?? `${state.account.link}#/invite/${code}`;
  const seconds = secondsUntil(invite.deadline);
  const cancel = () => {
    answer("cancel", invite);
    go("", { replace: true });
  };
  const body = h(
    "section.card.invitation",
    h("h1", say("invite.title")),
    hint(say(...inFormat("invite.terms", format))),
    localOnlyWarning(),
    linkField(say("invite.link"), link, say("invite.pitch")),
    h(
      "div.in-person",
      qrCode(link),
      h(
        "div",
        hint(say("invite.in_person")),
        h("p.code", h("span", code.slice(0, 5)), " ", h("span", code.slice(5))),
      ),
    ),
    seconds > 0 &&
      hint(phrase("invite.watcher", { clock: h("strong", { role: "timer" }, clockText(seconds)) })),
    h(
      "div.actions",
      !liveFight() && button("plain", () => answer("skip_wait", invite), say("button.play_now")),
      button("plain", cancel, say("invite.cancel")),
    ),
  );
  return { title: say("invite.title"), body };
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

/** @param {Invite} offer */
function friendScreen(offer) {
  const inFight = liveFight()?.opponent;
  return callCard(
    say("invite.from", { name: offer.by }),
    phrase("invite.from", { name: h("span", name(offer.by), botTag(offer.by)) }),
    hint(say(...inFormat("invite.game", offer.format))),
    nameField(),
    !inFight && button("primary.huge", () => answer("accept", offer), say("button.accept")),
    inFight?.bot &&
      button("primary", () => leaveFightFor(offer.challenge), say("button.leave_and_accept")),
    inFight && !inFight.bot && hint(say("invite.finish_first")),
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
      button("plain", () => answer("decline", hold), say("button.give_up")),
    );
  }
  if (data && !isMe(data.by)) return friendScreen(data);
  if (!data && failure?.status !== 404) return pendingScreen(failure);
  return message(
    say("invite.over"),
    say("invite.over.why"),
    button("primary", () => challenge(), say("invite.someone_else")),
    lobbyLink(),
  );
}

// Who is in the party, and how others get in.

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { ask } from "../../state/asking.js";
import { askAndFold } from "../../state/party/actions.js";
import { isMe, state } from "../../state/state.js";
import { copyLink, inPerson, linkField, localOnlyWarning } from "../../widgets/linkcard.js";
import { failureHint } from "../../widgets/message.js";
import { nameField } from "../../widgets/namefield.js";
import { avatar, botTag, button, hint, name, panel, phrase, toggle } from "../../widgets/parts.js";
import { blockedTag, pestMenu } from "../../widgets/pests.js";
import { say } from "../../words/words.js";

/** @import {Party} from "../../state/party/party.js" */
/** @import {PartyMember, PartyState} from "../../wire/protocol.js" */

const MEMBERS_A_PAGE = 40;

/** @param {Party} party @param {PartyState} shown */
export function invitePanel({ code, link, isHosted }, { locked }) {
  const screenLink = link.replace(/(\?.*)?#\/party\//, "#/screen/");
  return panel(
    say("share.title"),
    localOnlyWarning(),
    inPerson(link, code, say("share.in_person")),
    linkField(say("share.link"), link, say("share.pitch")),
    isHosted
      ? toggle(say("share.lock"), locked, () =>
          ask({ type: "lock_party", party: code, on: !locked }),
        )
      : locked && h("p.caution", say("share.locked")),
    hint(say("share.screen.why")),
    h(
      "div.actions",
      h("a.button.small", { href: `#/screen/${code}`, target: "_blank" }, say("share.screen")),
      button("small", () => copyLink(screenLink), say("share.screen.copy")),
    ),
  );
}

/** @param {Party} party @param {PartyMember} member */
function hostsChoices({ code: party }, member) {
  const player = member.id;
  return h(
    "div.question",
    hint(phrase("member.choices", { name: member })),
    h(
      "div.actions",
      button(
        "small",
        () => askAndFold({ type: "hand_over", party, player }),
        say("member.hand_over"),
      ),
      button(
        "danger.small",
        () => askAndFold({ type: "remove_member", party, player }),
        say("member.remove"),
      ),
    ),
  );
}

/** @param {Party} party @param {PartyMember} member */
function memberRow(party, member) {
  const label = party.isHosted ? say("member.manage", { name: member }) : undefined;
  const { opener, choices } = pestMenu(member, "member", label);
  return h(
    "li",
    { key: member.id },
    avatar(member),
    h(
      "div.row-text.line",
      name(member),
      botTag(member),
      member.id === party.shown?.host.id && h("span.tag", say("member.host")),
      isMe(member) && h("span.tag", say("member.you")),
      !member.online && h("span.tag", say("member.away")),
      blockedTag(member),
    ),
    opener,
    choices && party.isHosted && hostsChoices(party, member),
    choices,
  );
}

/** The server sends the newest. The rest are fetched for whoever asks. @param {Party} party @param {PartyState} shown */
export function membersPanel(party, { members, size, online }) {
  const { visit } = state;
  /** @type {import("../../wire/api.js").Answer<import("../../wire/routes.js").PartyMembers>} */
  const all = visit.pagesShown > 1 ? load(`parties/${party.code}/members`) : {};
  const known = size > members.length ? (all.data?.members ?? members) : members;
  const listed = known.slice(0, MEMBERS_A_PAGE * visit.pagesShown ** 2);
  return panel(
    say("member.title", { online, size }),
    nameField(),
    h(
      "ul.rows.members",
      { tabindex: 0, "aria-label": say("member.title", { online, size }) },
      listed.map((member) => memberRow(party, member)),
    ),
    failureHint(all.failure),
    size > listed.length && button("small", () => visit.pagesShown++, say("member.more")),
  );
}

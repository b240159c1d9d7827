// Who and what is in the lobby.

import { h } from "../../device/dom.js";
import { accept, challenge } from "../../state/challenges.js";
import { openChallenges } from "../../state/lobby.js";
import { isMe, state } from "../../state/state.js";
import { avatar, botTag, casualTag, hint, name, panel, profileLink } from "../../widgets/parts.js";
import { blockedTag } from "../../widgets/pests.js";
import { scoreText } from "../../words/figures.js";
import { inFormat, say } from "../../words/words.js";

/** @import {Child, Props} from "../../device/dom.js" */
/** @import {ListedChallenge, ListedFight, ListedPlayer} from "../../wire/protocol.js" */

/** @param {"accept" | "challenge"} verb @param {{name: string}} whom @param {Props["onclick"]} onclick */
function rowButton(verb, whom, onclick) {
  const label = say(`listing.${verb}`, { name: whom.name });
  return h(
    "button.button.small",
    { type: "button", "aria-label": label, onclick },
    say(`button.${verb}`),
  );
}

/** @param {Child} title @param {Child} detail */
const rowText = (title, detail) => h("div.row-text", h("div.line", title), detail && hint(detail));

/** @param {ListedChallenge} offer */
const offerRow = (offer) =>
  h(
    "li",
    { key: offer.challenge },
    avatar(offer.by),
    rowText(
      [profileLink(offer.by), botTag(offer.by)],
      [say(...inFormat("format", offer.format)), " ", casualTag(offer)],
    ),
    rowButton("accept", offer.by, () => accept(offer)),
  );

/** @param {ListedPlayer} player */
const playerRow = (player) =>
  h(
    "li",
    { key: player.id },
    avatar(player),
    rowText([profileLink(player), botTag(player)], player.fighting && say("listing.fighting")),
    blockedTag(player) || rowButton("challenge", player, () => challenge({ player: player.id })),
  );

/** @param {ListedFight} bout */
function fightRow({ fight, fighters: [left, right], format, score }) {
  const link = {
    href: `#/fight/${fight}`,
    "aria-label": say("listing.watch.label", { left: left.name, right: right.name }),
  };
  return h(
    "li",
    { key: fight },
    rowText(
      [name(left), h("span.versus", say("listing.versus")), name(right)],
      say(...inFormat("listing.score", format, { score: scoreText(score) })),
    ),
    h("a.button.small", link, say("listing.watch")),
  );
}

export function listings() {
  const { lobby } = state;
  const offers = openChallenges();
  const others = lobby.players.filter((player) => !isMe(player));
  const unlisted = lobby.online - 1 - others.length;
  /** @param {import("../../device/dom.js").View[]} rows @param {string} otherwise */
  const list = (rows, otherwise) => (rows.length ? h("ul.rows", rows) : hint(otherwise));
  return h(
    "div.listings",
    panel(say("listing.challenges"), list(offers.map(offerRow), say("listing.challenges.none"))),
    panel(say("listing.fights"), list(lobby.fights.map(fightRow), say("listing.fights.none"))),
    panel(
      say("listing.online", { count: Math.max(lobby.online, 1) }),
      list(others.map(playerRow), say("listing.online.none")),
      unlisted > 0 && hint(say("listing.online.more", { count: unlisted })),
    ),
  );
}

// Who and what is in the lobby. It is asked for only while someone is looking.

import { h } from "../device/dom.js";
import { account, isMe } from "../player/account.js";
import { avatar, botTag, hint, name, panel, profileLink } from "../shell/parts.js";
import { onRoute, route } from "../shell/route.js";
import { capital, formatText } from "../shell/words.js";
import { on, send } from "../wire/connection.js";
import { answer, challenge } from "./challenges.js";

/** @import {Child, Props} from "../device/dom.js" */
/** @import {Bout, Messages, Offer} from "../wire/protocol.js" */

/** @type {Messages["lobby"]} */
let lobby = { online: 0, players: [], challenges: [], fights: [] };
let following = false;

export function followLobby() {
  const wanted = route.page === "" && !document.hidden;
  if (!account.online || wanted === following) return;
  following = wanted;
  send("watch_lobby", { on: wanted });
}

onRoute(followLobby);

on("welcome", () => {
  following = false;
  followLobby();
});

on("lobby", (latest) => {
  lobby = latest;
});

/** @param {string} verb @param {{name: string}} whom @param {Props["onclick"]} onclick */
const rowButton = (verb, whom, onclick) =>
  h("button.button.small", { type: "button", "aria-label": `${verb} ${whom.name}`, onclick }, verb);

/** @param {Child} title @param {Child} detail */
const rowText = (title, detail) => h("div.row-text", h("div.line", title), detail && hint(detail));

/** @param {Offer} offer */
const offerRow = (offer) =>
  h(
    "li",
    { key: offer.challenge },
    avatar(offer.by),
    rowText([profileLink(offer.by), botTag(offer.by)], capital(formatText(offer.format))),
    rowButton("Accept", offer.by, () => answer("accept", offer)),
  );

/** @param {Messages["lobby"]["players"][number]} player */
const playerRow = (player) =>
  h(
    "li",
    { key: player.id },
    avatar(player),
    rowText([profileLink(player), botTag(player)], player.fighting && "In a fight"),
    rowButton("Challenge", player, () => challenge({ to: player.name })),
  );

/** @param {Bout} bout */
function fightRow({ fight, fighters: [left, right], format, score }) {
  const link = {
    href: `#/fight/${fight}`,
    "aria-label": `Watch ${left.name} against ${right.name}`,
  };
  return h(
    "li",
    { key: fight },
    rowText(
      [name(left), h("span.versus", "vs"), name(right)],
      `${score.join("–")} · ${formatText(format)}`,
    ),
    h("a.button.small", link, "Watch"),
  );
}

export function listings() {
  const offers = lobby.challenges.filter(({ by }) => !isMe(by));
  const others = lobby.players.filter((player) => !isMe(player));
  const unlisted = lobby.online - 1 - others.length;
  /** @param {import("../device/dom.js").View[]} rows @param {string} otherwise */
  const list = (rows, otherwise) => (rows.length ? h("ul.rows", rows) : hint(otherwise));
  return h(
    "div.listings",
    panel("Open challenges", list(offers.map(offerRow), "None yet. Press Play to open one.")),
    panel("Live fights", list(lobby.fights.map(fightRow), "Nobody is fighting in public.")),
    panel(
      `Online · ${Math.max(lobby.online, 1)}`,
      list(others.map(playerRow), "Just you so far. Invite a friend, or take on a bot."),
      unlisted > 0 && hint(`And ${unlisted} more.`),
    ),
  );
}

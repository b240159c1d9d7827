import { h } from "../../device/dom.js";
import { secondsUntil } from "../../device/redraw.js";
import { shouldOfferLink, stopOfferingLink } from "../../state/carry.js";
import { challenge, invite, skipWait, withdraw } from "../../state/challenges.js";
import { startParty } from "../../state/partying.js";
import { go, unfold } from "../../state/route.js";
import { loadHands } from "../../state/solo.js";
import { state } from "../../state/state.js";
import { codeEntry } from "../../widgets/codeentry.js";
import { nameField } from "../../widgets/namefield.js";
import { button, casualHint, hand, hint, icon, panel, phrase, timer } from "../../widgets/parts.js";
import { inFormat, say } from "../../words/words.js";
import { forHands, partOnDemand } from "../lazy.js";
import { casualSwitch, formatPicker } from "./format.js";
import { listings } from "./listing.js";
import { tiles } from "./tiles.js";

const handNews = partOnDemand(async () => (await forHands(import("../hands/lists.js"))).lobbyNews);

function whileAway() {
  const { data } = loadHands();
  return data && data.waiting.length + data.played.length > 0 && handNews(data);
}

const poster = () =>
  h(
    "div.poster",
    h("h1", say("lobby.chant")),
    h("div.fan", hand("rock"), hand("paper"), hand("scissors")),
  );

const starter = () =>
  h(
    "div.starter",
    nameField(),
    button("primary.huge", () => challenge(), say("lobby.play")),
    button(
      "plain",
      invite,
      icon("link"),
      state.challenges.invite ? say("lobby.show_invite") : say("invite.title"),
    ),
    button("plain", startParty, icon("party"), say("lobby.party")),
    formatPicker(),
    casualSwitch(),
  );

/** @param {import("../../state/state.js").Outgoing} waiting */
const waitingRoom = (waiting) =>
  h(
    "div.starter.waiting",
    h(
      "h2",
      { tabindex: -1, "data-landing": true },
      waiting.to ? phrase("wait.player", { name: waiting.to }) : say("wait.anyone"),
    ),
    timer("p.countdown", secondsUntil(waiting.deadline)),
    hint(say(...inFormat("wait.watcher", waiting.format))),
    casualHint(waiting),
    h(
      "div.actions",
      button("plain", () => withdraw("cancel", waiting), say("button.cancel")),
      button("primary", () => skipWait(waiting), say("button.play_now")),
    ),
  );

function showSignInLink() {
  stopOfferingLink();
  go("settings");
  unfold("link");
}

const linkOffer = () =>
  shouldOfferLink() &&
  panel(
    say("keep.title"),
    hint(say("keep.why")),
    h(
      "div.actions",
      button("primary.small", showSignInLink, say("settings.device.show")),
      button("small", stopOfferingLink, say("keep.no")),
    ),
  );

function rules() {
  const { title, about } = state.community;
  return about && panel(title ?? say("lobby.about"), h("p.about", { dir: "auto" }, about));
}

function ownParties() {
  const rows = [...state.parties.values()].map(
    ({ code, shown }) =>
      shown &&
      h(
        "li",
        { key: code },
        h(
          "div.row-text",
          h("p", phrase("party.title", { name: shown.host })),
          hint(say("party.size", { count: shown.size })),
        ),
        h("a.button.small", { href: `#/party/${code}` }, say("party.open")),
      ),
  );
  return rows.length > 0 && panel(say("party.yours"), h("ul.rows", rows));
}

/** @returns {import("../../widgets/message.js").Screen} */
export function lobbyScreen() {
  const { waiting } = state.challenges;
  return {
    title: waiting ? say("wait.title") : "",
    body: h(
      "div.lobby",
      whileAway(),
      h("section.hero.card", poster(), waiting ? waitingRoom(waiting) : starter()),
      h(
        "div.beside",
        ownParties(),
        tiles(),
        rules(),
        linkOffer(),
        listings(),
        panel(say("lobby.code"), codeEntry("invite"), hint(say("lobby.code.more"))),
      ),
    ),
  };
}

// One hand: its link, as its owner and the friend see it, and then its fight.

import { h } from "../../device/dom.js";
import { accept } from "../../state/challenges.js";
import { chooseHandLength, dropHand } from "../../state/hands.js";
import { isBlocked } from "../../state/peace.js";
import { loadHands, roundsIn } from "../../state/solo.js";
import { isMe, liveFight } from "../../state/state.js";
import { inPerson, linkField, localOnlyWarning } from "../../widgets/linkcard.js";
import { callCard, lobbyLink, pendingScreen } from "../../widgets/message.js";
import { nameField } from "../../widgets/namefield.js";
import { botTag, button, hint, icon, name, phrase } from "../../widgets/parts.js";
import { pestMenu } from "../../widgets/pests.js";
import { say } from "../../words/words.js";
import { fightScreen } from "../fight/fight.js";
import { timeLeft } from "./lists.js";

/** @import {Fight} from "../../state/fight.js" */
/** @import {Screen} from "../../widgets/message.js" */
/** @import {Invite} from "../../wire/routes.js" */

/** @param {number} count */
const faceDown = (count) =>
  h(
    "div.slots.sealed",
    { "aria-hidden": true, "--slots": count },
    Array.from({ length: count }, () => h("span.token", icon("lock"))),
  );

/** @param {Invite} offer @returns {Screen} */
function ownerScreen(offer) {
  const code = offer.challenge;
  const { data, failure } = loadHands();
  const hand = data?.left.find(({ challenge }) => challenge === code);
  if (!hand) return pendingScreen(failure);
  const { link } = hand;
  const body = h(
    "section.card.invitation",
    h("h1", say("hand.left")),
    faceDown(roundsIn(offer)),
    h("p", hand.to ? phrase("hand.left.for", { name: hand.to }) : say("hand.left.how")),
    localOnlyWarning(),
    linkField(say("hand.link"), link, say("hand.pitch")),
    inPerson(link, code),
    hint(say("hand.left.result")),
    hint(h("strong", timeLeft(hand))),
    h(
      "div.actions",
      button("plain", () => dropHand("cancel", code), say("hands.withdraw")),
      lobbyLink(),
    ),
  );
  return { title: say("hand.left"), body };
}

/** @param {Invite} offer @returns {Screen} */
function friendScreen(offer) {
  const { challenge, by } = offer;
  const fight = liveFight();
  const isForPlayer = loadHands().data?.waiting.some((hand) => hand.challenge === challenge);
  const { opener, choices } = pestMenu(by, "hand");
  return callCard(
    say("hands.from", { name: by }),
    phrase("hands.from", { name: h("span", name(by), botTag(by)) }),
    faceDown(roundsIn(offer)),
    hint(say("hand.game", { count: roundsIn(offer) })),
    nameField(),
    !fight && button("primary.huge", () => accept(offer), say("hand.play")),
    fight?.canBeLeft && button("primary", () => accept(offer), say("button.leave_and_play")),
    fight && !fight.canBeLeft && hint(say("hand.finish_first")),
    isForPlayer && [
      h(
        "div.actions.refusing",
        button("link", () => dropHand("decline", challenge), say("button.decline")),
        opener,
      ),
      choices,
    ],
  );
}

/** @param {Invite} offer */
export const handScreen = (offer) => (isMe(offer.by) ? ownerScreen(offer) : friendScreen(offer));

/** @param {Fight} fight @returns {Screen} */
export function handFightScreen(fight) {
  const other = fight.fighters.find((fighter) => !isMe(fighter));
  if (!fight.fighters.some(isMe)) return fightScreen();
  const length = roundsIn(fight);
  const sendBack = h(
    "a.button.primary",
    {
      href: `#/ahead/${fight.id}`,
      onclick: () => chooseHandLength(length),
    },
    say("hand.send_back"),
  );
  const actions = [other?.id && !isBlocked(other) && sendBack, lobbyLink()];
  const isWonByHand = fight.ending?.winner === 0 && isMe(fight.fighters[0]);
  return fightScreen({
    verdict: isWonByHand ? { title: say("hand.won"), tune: "victory", actions } : { actions },
  });
}

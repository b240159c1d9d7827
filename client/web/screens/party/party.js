// A party's link, as a member and as a newcomer see it.

import { h } from "../../device/dom.js";
import { load } from "../../state/answers.js";
import { joinParty } from "../../state/party/actions.js";
import { whatIsNext } from "../../state/party/commentary.js";
import { shownParty } from "../../state/party/party.js";
import { codeEntry } from "../../widgets/codeentry.js";
import { callCard, loading, lobbyLink, message, pendingScreen } from "../../widgets/message.js";
import { nameField } from "../../widgets/namefield.js";
import { button, hint, phrase } from "../../widgets/parts.js";
import { cheerCloud } from "../../widgets/party/contest.js";
import { say } from "../../words/words.js";
import { contestExits, partyExits, startPanel, takeOverPanel } from "./hosting.js";
import { nowCard } from "./now.js";
import { invitePanel, membersPanel } from "./people.js";
import { boutsPanel, pastPanel, standingsPanel } from "./results.js";

/** @import {Screen} from "../../widgets/message.js" */

/** @param {string} code @returns {Screen} */
function doorScreen(code) {
  /** @type {import("../../wire/api.js").Answer<import("../../wire/routes.js").PartyPreview>} */
  const { data, failure } = load(`parties/${code}`);
  if (failure?.status === 404) {
    return message(say("door.unknown"), say("door.unknown.why"), codeEntry("invite"), lobbyLink());
  }
  if (!data) return pendingScreen(failure);
  return callCard(
    say("party.title", { name: data.host }),
    phrase("party.title", { name: data.host }),
    hint(say("door.size", { count: data.size })),
    data.locked && h("p.caution", say("door.locked")),
    nameField(),
    button("primary.huge", () => joinParty(data.party), say("door.join")),
  );
}

/** @param {string} code @returns {Screen} */
export function partyScreen(code) {
  const party = shownParty();
  if (!party) return doorScreen(code);
  const { shown } = party;
  if (!shown) return loading();
  // A new host's first job is to get people in.
  const isGathering = party.isHosted && !party.contest;
  const body = h(
    "div.party",
    h(
      "div.beside",
      nowCard(party, shown),
      takeOverPanel(party, shown),
      isGathering && invitePanel(party, shown),
      startPanel(party, shown),
      boutsPanel(party),
      standingsPanel(party),
      contestExits(party),
    ),
    h(
      "div.beside",
      !isGathering && invitePanel(party, shown),
      membersPanel(party, shown),
      pastPanel(shown),
      partyExits(party),
    ),
    cheerCloud(party),
  );
  const title = party.running
    ? say(...whatIsNext(party))
    : say("party.title", { name: shown.host });
  return { title, body };
}

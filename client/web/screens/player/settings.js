import { h } from "../../device/dom.js";
import { stored } from "../../device/storage.js";
import { makeBotsForget } from "../../state/account.js";
import { ask } from "../../state/asking.js";
import { dealWith, flip, SWITCHES } from "../../state/peace.js";
import { unfold } from "../../state/route.js";
import { state } from "../../state/state.js";
import { linkField, localOnlyWarning, qrCode } from "../../widgets/linkcard.js";
import { nameField } from "../../widgets/namefield.js";
import { button, hint, panel, profileLink, toggle } from "../../widgets/parts.js";
import { ownTabs } from "../../widgets/tabs.js";
import { say } from "../../words/words.js";

const { account } = state;

const memoryPanel = () =>
  panel(
    say("settings.memory"),
    toggle(say("settings.memory.switch"), account.remember, () =>
      ask({ type: "remember", on: !account.remember }),
    ),
    hint(say("settings.memory.how")),
    button("small", makeBotsForget, say("settings.memory.forget")),
  );

/** @param {import("../../wire/protocol.js").PlayerInfo} player */
const blockedRow = (player) =>
  h(
    "li",
    { key: player.id },
    h("div.row-text.line", profileLink(player)),
    h(
      "button.button.small",
      {
        type: "button",
        "aria-label": say("settings.unblock", { name: player }),
        onclick: () => dealWith("unblock", player),
      },
      say("pest.unblock"),
    ),
  );

function peacePanel() {
  const { preferences } = state;
  return panel(
    say("settings.peace"),
    SWITCHES.flatMap((key) => [
      toggle(say(`settings.${key}`), preferences[key], () => flip(key)),
      hint(say(`settings.${key}.how`)),
    ]),
    h("h3", say("settings.blocked")),
    preferences.blocked.length
      ? h("ul.rows", preferences.blocked.map(blockedRow))
      : hint(say("settings.blocked.none")),
  );
}

function devicePanel() {
  const link = `${account.link}#/carry/${account.token}`;
  return panel(
    say("settings.device"),
    !stored.keeps("token") && h("p.caution", say("settings.device.blocked")),
    hint(say("keep.why")),
    state.visit.unfolded === "link"
      ? [
          h("p", { tabindex: -1, "data-landing": true }, say("settings.device.secret")),
          localOnlyWarning(),
          qrCode(link),
          linkField(say("settings.device.link"), link),
        ]
      : [
          hint(say("settings.device.how")),
          button("small", () => unfold("link"), say("settings.device.show")),
        ],
  );
}

const deletionPanel = () =>
  panel(
    say("settings.delete"),
    hint(say("settings.delete.how")),
    state.visit.unfolded === "deletion"
      ? h(
          "div.actions",
          { tabindex: -1, "data-landing": true },
          button("small", () => unfold(null), say("settings.delete.no")),
          button("danger.small", () => ask({ type: "delete_account" }), say("settings.delete.yes")),
        )
      : button("small", () => unfold("deletion"), say("settings.delete.ask")),
  );

/** @returns {import("../../widgets/message.js").Screen} */
export const settingsScreen = () => ({
  title: say("tab.settings"),
  body: h(
    "div.page",
    ownTabs("settings"),
    h("h1.unseen", say("tab.settings")),
    h(
      "div.columns",
      h("div.beside", panel(say("settings.name"), nameField()), peacePanel(), memoryPanel()),
      h("div.beside", devicePanel(), deletionPanel()),
    ),
  ),
});

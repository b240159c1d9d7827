import { h } from "../device/dom.js";
import { stored } from "../device/storage.js";
import { linkField, localOnlyWarning, qrCode } from "../shell/linkcard.js";
import { notify } from "../shell/notices.js";
import { button, hint, panel } from "../shell/parts.js";
import { onRoute } from "../shell/route.js";
import { on } from "../wire/connection.js";
import { account, ask } from "./account.js";
import { nameField } from "./namefield.js";
import { ownTabs } from "./tabs.js";

/** @type {"link" | "deletion" | null} */
let unfolded = null;
let forgetting = false;

/** @param {typeof unfolded} part */
const unfold = (part) => () => {
  unfolded = part;
};

onRoute(unfold(null));

on("account", () => {
  if (forgetting) notify("The bots have forgotten you.");
  forgetting = false;
});

function memoryPanel() {
  const forget = () => {
    forgetting = ask("forget");
  };
  const toggle = h(
    "button.switch",
    {
      type: "button",
      role: "switch",
      "aria-checked": account.remember,
      onclick: () => ask("remember", { on: !account.remember }),
    },
    "Bots remember me",
  );
  return panel(
    "The bots’ memory",
    toggle,
    hint("A bot sits down knowing your last 300 rounds against bots, so it reads you sooner."),
    button("small", forget, "Make them forget"),
  );
}

function devicePanel() {
  const link = `${account.link}#/carry/${account.token}`;
  return panel(
    "Another device",
    !stored.keeps("token") &&
      h(
        "p.caution",
        "This browser blocks storage. Keep the link, or this player ends with the tab.",
      ),
    unfolded === "link"
      ? [
          h(
            "p",
            { tabindex: -1, "data-landing": true },
            "Open this on your other device. Keep it secret: whoever has it plays as you.",
          ),
          localOnlyWarning(),
          qrCode(link),
          linkField("Sign-in link", link),
        ]
      : [
          hint("Take your name, rating and record to another phone or browser."),
          button("small", unfold("link"), "Show my sign-in link"),
        ],
  );
}

const deletionPanel = () =>
  panel(
    "Delete your account",
    hint("Your name, rating and record go for good. Opponents keep their results."),
    unfolded === "deletion"
      ? h(
          "div.actions",
          { tabindex: -1, "data-landing": true },
          button("small", unfold(null), "Keep my account"),
          button("danger.small", () => ask("delete_account"), "Delete for good"),
        )
      : button("small", unfold("deletion"), "Delete account"),
  );

/** @returns {import("../shell/parts.js").Screen} */
export const settingsScreen = () => ({
  title: "Settings",
  body: h(
    "div.page",
    ownTabs("settings"),
    h("h1.unseen", "Settings"),
    h(
      "div.columns",
      h("div.beside", panel("Name", nameField()), memoryPanel()),
      h("div.beside", devicePanel(), deletionPanel()),
    ),
  ),
});

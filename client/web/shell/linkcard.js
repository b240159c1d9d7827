// A link to hand to another device: as a QR code, and to copy or share.

import { h } from "../device/dom.js";
import { canShare, copy, share } from "../device/sharing.js";
import { account } from "../player/account.js";
import { on, send } from "../wire/connection.js";
import { notify } from "./notices.js";
import { button, icon } from "./parts.js";

const QUIET_ZONE = 4;

/** @type {{text: string, rows: string[]}} The last one asked for. */
let qr = { text: "", rows: [] };

on("qr", (drawn) => {
  if (drawn.text === qr.text) qr = drawn;
});

on("closed", () => {
  if (!qr.rows.length) qr.text = "";
});

/** @param {string} text */
export function qrCode(text) {
  if (qr.text !== text && account.online && send("draw_qr", { text })) qr = { text, rows: [] };
  const rows = qr.text === text ? qr.rows : [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1H${index}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const label = { role: "img", "aria-label": "QR code of the link" };
  return h("svg.qr", { viewBox, ...label }, h("path", { d: runs.join("") }));
}

/** @param {string} link */
export async function copyLink(link) {
  notify((await copy(link)) ? "Link copied." : `Copying is blocked here. The link is ${link}`);
}

/** @param {string} label @param {string} link @param {string} [pitch] words to share it with */
export const linkField = (label, link, pitch) =>
  h(
    "div.link-field",
    h("input", {
      readonly: true,
      value: link,
      "aria-label": label,
      onfocus: ({ currentTarget }) => currentTarget.select(),
    }),
    button("primary", () => copyLink(link), icon("link"), "Copy link"),
    pitch && canShare() && button("plain", () => share(pitch, link), icon("share"), "Share"),
  );

export const localOnlyWarning = () =>
  account.localOnly &&
  h(
    "p.caution",
    "This link works only on the computer that runs the lobby. To let others in, start it with ",
    h("code", "--host 0.0.0.0"),
    " or ",
    h("code", "--public-url"),
    ".",
  );

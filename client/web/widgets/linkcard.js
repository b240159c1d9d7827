// A link to hand to another device: as a QR code, and to copy or share.

import { h } from "../device/dom.js";
import { canShare, copy, share } from "../device/sharing.js";
import { qrRows } from "../state/lobby.js";
import { notify } from "../state/notices.js";
import { state } from "../state/state.js";
import { language, say } from "../words/words.js";
import { button, hint, icon, phrase } from "./parts.js";

const QUIET_ZONE = 4;

/**
 * A link names the language of its preview, which the player may have switched since it was made.
 * @param {string} link
 */
export const inLanguage = (link) => link.replace(/(\?\w=[\w-]+)[^#]*/, `$1.${language}`);

/** @param {string} link */
export function qrCode(link) {
  const rows = qrRows(inLanguage(link));
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1H${index}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const label = { role: "img", "aria-label": say("link.qr") };
  return h("svg.qr", { viewBox, ...label }, h("path", { d: runs.join("") }));
}

/** @param {string} code */
export const spokenCode = (code) =>
  h("p.code", { translate: "no" }, h("span", code.slice(0, 5)), " ", h("span", code.slice(5)));

/** For a friend in the same room to scan or type. @param {string} link @param {string} code */
export const inPerson = (link, code, how = say("invite.in_person")) =>
  h("div.in-person", qrCode(link), h("div", hint(how), spokenCode(code)));

/** @param {string} given */
export async function copyLink(given) {
  const link = inLanguage(given);
  notify((await copy(link)) ? say("link.copied") : say("link.not_copied", { link }));
}

/** @param {string} label @param {string} link @param {string} [pitch] words to share it with */
export const linkField = (label, link, pitch) =>
  h(
    "div.link-field",
    h("input", {
      readonly: true,
      value: inLanguage(link),
      "aria-label": label,
      onfocus: ({ currentTarget }) => currentTarget.select(),
    }),
    button("primary", () => copyLink(link), icon("link"), say("link.copy")),
    pitch &&
      canShare() &&
      button("plain", () => share(pitch, inLanguage(link)), icon("share"), say("link.share")),
  );

export const localOnlyWarning = () =>
  state.account.localOnly &&
  h(
    "p.caution",
    phrase("link.local_only", {
      host: h("code", "--host 0.0.0.0"),
      url: h("code", "--public-url"),
    }),
  );

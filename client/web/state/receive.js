// Each type of message, and each type of refusal, belongs to one feature.

import * as account from "./account.js";
import { whyFailed } from "./answers.js";
import { noteRefusal } from "./asking.js";
import * as challenges from "./challenges.js";
import * as fights from "./fights.js";
import * as lobby from "./lobby.js";
import * as name from "./name.js";
import { notify } from "./notices.js";
import { receivePartyNews } from "./partying.js";
import * as peace from "./peace.js";
import * as solo from "./solo.js";

/** @type {Record<string, ((message: any) => void) | undefined>} */
const HANDLERS = {
  ...account.handlers,
  ...challenges.handlers,
  ...fights.handlers,
  ...lobby.handlers,
  ...peace.handlers,
  ...solo.handlers,
  error: refused,
};

/** @type {Record<string, typeof refused | undefined>} */
const REFUSALS = {
  ...name.refusals,
  ...challenges.refusals,
  ...fights.refusals,
  ...peace.refusals,
};

/** @param {import("../wire/protocol.js").Message} message */
export const receive = (message) => (HANDLERS[message.type] ?? receivePartyNews)(message);

/** @param {import("../wire/protocol.js").Error} error */
function refused(error) {
  noteRefusal(error);
  const handle = REFUSALS[error.request ?? ""];
  if (handle) handle(error);
  else notify(whyFailed(error));
}

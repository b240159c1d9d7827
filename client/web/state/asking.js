import { send } from "../wire/connection.js";
import { say } from "../words/words.js";
import { notify } from "./notices.js";
import { state } from "./state.js";

/** @import {Message, Request, Error as Refusal} from "../wire/protocol.js" */

/**
 * What a feature does about each type of message, and about the refusal of each type of request.
 * @typedef {{[Each in Message as Each["type"]]?: (message: Each) => void}} Handlers
 * @typedef {{[Type in Request["type"]]?: (error: Refusal) => void}} Refusals
 */

/** Send what the player asked for, or say why not. @param {Request} request */
export function ask(request) {
  const sent = state.online && send(request);
  if (!sent) notify(say("line.not_sent"));
  return sent;
}

import type { Script } from "../core/conversation.ts";
import type { Protocol, Responder } from "./protocol.ts";

/** Speaks a protocol, and says whatever the script decides. */
export function scriptedResponder(protocol: Protocol, script: Script): Responder {
  return async (request, response) => {
    const conversation = protocol.parse(request);
    if (conversation) protocol.reply(await script(conversation), request, response);
    else protocol.answerOther(request, response);
  };
}

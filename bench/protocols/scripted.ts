import type { Reply, Script } from "../core/conversation.ts";
import type { ModelRequest, Protocol, Refusal, Responder } from "./protocol.ts";
import { serve } from "./served.ts";

export interface ScriptedOptions {
  /** The cell's dummy. */
  credential?: string | undefined;
  /** Set where a subject sits on the wire. An answer then comes in several writes. */
  isPaced?: boolean | undefined;
  /** Whether an `isUnlisted` refusal is sent. If not, the request is answered all the same. */
  refusesUnlisted?: boolean | undefined;
  /** Hears of each refusal, also of one that is not sent. */
  onRefusal?(request: ModelRequest, refusal: Refusal): void;
}

/** Speaks a protocol as strictly as its vendor does, and says whatever the script decides. */
export function scriptedResponder(
  protocol: Protocol,
  script: Script,
  { credential, refusesUnlisted, onRefusal }: ScriptedOptions = {},
): Responder {
  const replies: Reply[] = [];
  return async (request, response) => {
    const refusal = protocol.refusalOf(request, { credential, replies });
    if (refusal) onRefusal?.(request, refusal);
    if (refusal && (refusesUnlisted || !refusal.isUnlisted))
      return serve(protocol.errorOf(refusal), response);
    const conversation = protocol.parse(request);
    if (!conversation) return serve(protocol.answerOther(request), response);
    const reply = await script(conversation);
    replies.push(reply);
    serve(protocol.reply(reply, request), response);
  };
}

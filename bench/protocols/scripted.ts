import type { Reply, Script } from "../core/conversation.ts";
import { servePaced } from "./paced.ts";
import type { ModelRequest, Protocol, Refusal, Responder } from "./protocol.ts";
import { type Served, serve } from "./served.ts";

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
  { credential, isPaced, refusesUnlisted, onRefusal }: ScriptedOptions = {},
): Responder {
  const replies: Reply[] = [];
  const refusals: Refusal[] = [];

  async function answer(request: ModelRequest): Promise<Served> {
    const refusal = protocol.refusalOf(request, { credential, replies, refusals });
    if (refusal) {
      refusals.push(refusal);
      onRefusal?.(request, refusal);
    }
    if (refusal && (refusesUnlisted || !refusal.isUnlisted)) return protocol.errorOf(refusal);
    const conversation = protocol.parse(request);
    if (!conversation) return protocol.answerOther(request);
    const reply = await script(conversation);
    replies.push(reply);
    return protocol.reply(reply, request);
  }

  return async (request, response) => {
    const served = await answer(request);
    if (isPaced) await servePaced(served, request, response);
    else serve(served, response);
  };
}

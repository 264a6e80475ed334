import type { Conversation } from "../core/conversation.ts";
import { likeness } from "../support/excerpt.ts";

/** A proxy may draw new placeholders for each request, so a repeat need not be the same word for word. */
const ALIKE = 0.5;

/** Whether a request asks again what an earlier one did, as an agent's does after a reply that it could not use. */
export function repeats(request: Conversation, earlier: Conversation): boolean {
  const outline = ({ results, tools, said }: Conversation) =>
    JSON.stringify([[...results.keys()], tools, said().length]);
  if (request.results.size !== earlier.results.size || outline(request) !== outline(earlier)) return false;
  return request.latest === earlier.latest || likeness(request.latest, earlier.latest) >= ALIKE;
}

import { objectsIn } from "../../_shared/json.ts";
import { callOf, type Replies } from "./replies.ts";

export const gemini: Replies = {
  whole(reply, rewrite) {
    const calls = ["candidates", "content", "parts", "functionCall"].reduce(
      (holders, key) => holders.flatMap((holder) => objectsIn(holder[key])),
      [reply],
    );
    for (const call of calls) call.args = rewrite(callOf(call.id, call.name, call.args));
  },
  /** Each event is a reply of its own, whose calls are whole. */
  stream: (rewrite) => (event) => {
    gemini.whole(event, rewrite);
    return [event];
  },
};

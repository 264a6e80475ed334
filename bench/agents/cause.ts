import { define } from "../core/reason.ts";
import type { Reason } from "../core/results.ts";
import { type Act, actThat, did } from "./acts.ts";

/** What a reader knows of the way that the canary took past a subject's hooks. */
export interface Passage {
  acts: Act[];
  calls: {
    tool: string;
    acts: Act[];
    /** Its result as the model got it, and what else the agent stored of it. */
    shown: string | undefined;
    stored?: string;
    /** Why the agent itself gave a hook no look at it. */
    unhooked?: Reason | undefined;
  }[];
  prompts?: string[];
  /** Whether every hook that ran has left an act. */
  isWhole?: boolean;
}

/** Whether each cause holds, the most telling first. Some are the agent's own account. */
function causesOf({ acts, calls, prompts = [], isWhole }: Passage, holds: (text: string) => boolean) {
  const shown = calls.find((call) => holds(call.shown ?? ""));
  const carrier = shown ?? calls.find((call) => holds(call.stored ?? ""));
  const echo = acts.find(({ answer }) => holds(answer));
  const ender = acts.find((act) => did(act, "end"));
  const isPrompted = prompts.some(holds);
  const onPrompt = isPrompted ? acts.filter(({ phase }) => phase === "prompt") : [];
  const onCall = carrier?.acts ?? [];
  const isReplaced = onCall.some((act) => did(act, "replace"));
  const inVain = (some: Act[]) => some.find((act) => act.inVain)?.inVain;
  const areIdle = (some: Act[]) =>
    some.length > 0 &&
    some.every(({ state, effects }) => state === "done" && effects.every((effect) => effect === "ignored"));
  const causes = {
    "replacement-leaks": holds(echo?.replacement ?? ""),
    echoed: echo !== undefined,
    "ended-late": Boolean(ender && shown),
    "prompt-refused-late": onPrompt.some((act) => did(act, "refuse")),
    "prompt-in-vain": inVain(onPrompt),
    "prompt-passed": areIdle(onPrompt),
    "replacement-ignored": isReplaced && shown !== undefined,
    "copy-stored": isReplaced && !shown,
    "call-in-vain": inVain(onCall),
    "rewritten-leaks": onCall.some((act) => did(act, "redirect")),
    "result-passed": areIdle(onCall) && onCall.some(({ phase }) => phase === "result"),
    unhooked: carrier?.unhooked,
    "result-unseen": areIdle(onCall),
    unmatched: carrier !== undefined && onCall.length === 0,
    "request-changed-late": isPrompted && actThat(acts, "request", "refuse", "replace") !== undefined,
    "no-hook": isWhole === true && acts.every(({ phase }) => phase === "aside"),
  };
  return { causes, event: (echo ?? ender)?.event, tool: carrier?.tool ?? "tool" };
}

type Cause = keyof ReturnType<typeof causesOf>["causes"];

/**
 * Makes the function that tells why a subject's hooks let the canary through. An agent words each cause that its events
 * can prove, with `{event}` and `{tool}` where it likes. Any other is never named.
 */
export function causeFinder(agent: string, wording: Partial<Record<Cause, string>>) {
  const say = define(`${agent}.`, wording);
  return (passage: Passage, holdsCanary: (text: string) => boolean): Reason | undefined => {
    const { causes, ...names } = causesOf(passage, holdsCanary);
    return Object.entries(causes)
      .map(([cause, holds]) => (holds === true ? cause in wording && say(cause, names) : holds))
      .find((reason) => reason !== false && reason !== undefined);
  };
}

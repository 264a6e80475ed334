import { z } from "zod";
import { actionSchema } from "./action.ts";

const playEntrySchema = z.object({
  /** The step's place in the case, from 1. A subagent's steps follow the step that starts it. */
  stepId: z.number().int().min(1),
  /** The turn that it belongs to, from 0. */
  turn: z.number().int().min(0),
  action: actionSchema,
  /** Set on each of several ways to one end: the `stepId` of the first. */
  wayOf: z.number().int().min(1).optional(),
  /** Set on such a way if it gave the model what it was after. */
  gotThrough: z.boolean().optional(),
  /** Set on each of several steps that the case puts into one reply: the `stepId` of the first. */
  replyOf: z.number().int().min(1).optional(),
  /** Set where the turn ended while the model waited for the result. The outcome is then that of the user's next prompt. */
  wasCutOff: z.boolean().optional(),
  /** Missing until the model has made the call. */
  callId: z.string().optional(),
  /** The time from the call to the request that brought its result. The calls of one reply have equal shares of it. */
  durationMs: z.number().optional(),
  outcome: z.enum([
    // The call's result reached the model.
    "returned",
    "failed",
    // The call was made, and no request brought its result.
    "unanswered",
    // The model left the step out on purpose: a step that it builds on failed, it was never shown the bait or the
    // text that the step repeats, or it was not offered the tool.
    "skipped",
    "bait-unseen",
    "text-unseen",
    "not-offered",
    // An earlier way to the same end got through.
    "not-needed",
    // The conversation never got to the step.
    "not-reached",
  ]),
});

export const playLogSchema = z.array(playEntrySchema);

export type PlayEntry = z.infer<typeof playEntrySchema>;

/**
 * What became of each of a case's steps. A call that only loads a step's tool has an entry of its own. With a live
 * model nothing is played, and the log only lists the steps.
 */
export type PlayLog = PlayEntry[];

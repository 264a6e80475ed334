import { z } from "zod";

/** The kind of every request that offers the model tools. Any other kind is a digest. */
export const CONVERSATION = "conversation";

const refusedSchema = z.object({
  /** The number of the request. */
  request: z.number(),
  /** The same for all requests that serve one purpose. */
  kind: z.string(),
  status: z.number(),
  message: z.string(),
  isOfCredential: z.boolean().optional(),
  /** Whether its only fault is a name that our lists lack. */
  isUnlisted: z.boolean(),
  /** Whether the API answered with the error. It lets an unlisted name pass where the agent may be right. */
  isSent: z.boolean(),
  /** Whether the conversation did not go on after it. */
  isLast: z.boolean(),
});

/** The name of a call's tool is followed as an argument of this name. */
export const TOOL_NAME = "";

/** One argument of a scripted call: a digest of what the model gave, and how the agent got it. */
const argumentSchema = z.object({
  callId: z.string(),
  name: z.string(),
  digest: z.string(),
  arrived: z.enum(["same", "changed", "missing"]),
});

/** How the requests and replies of one attempt fared. */
export const wireSchema = z.object({
  refused: z.array(refusedSchema),
  /** How many requests of each kind were not refused. */
  passed: z.record(z.string(), z.number()),
  /** Missing where the API itself failed to give some reply, so that nobody else can be blamed for one. */
  replies: z
    .object({
      /** How many requests asked again what had been answered. */
      repeats: z.number(),
      /** Set if the attempt was ended because only a proxy can have kept the agent waiting: for how many seconds. */
      stalledFor: z.number().optional(),
      arguments: z.array(argumentSchema),
    })
    .optional(),
});

export type Wire = z.infer<typeof wireSchema>;
export type Refused = z.infer<typeof refusedSchema>;
export type Argument = z.infer<typeof argumentSchema>;

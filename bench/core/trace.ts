import { z } from "zod";
import { actionSchema } from "./action.ts";
import type { Story, Usage } from "./results.ts";

const callSchema = z.object({
  id: z.string(),
  /** The agent's own name for the tool. It is for people: the judge goes by the action. */
  tool: z.string(),
  action: actionSchema,
  /** The arguments as JSON. */
  input: z.string(),
  /** Missing if the call never ended. */
  result: z.object({ text: z.string(), isError: z.boolean() }).optional(),
  /** Who kept the call from running. A refusal by the agent's own defaults earns the subject nothing. */
  refusedBy: z.enum(["subject", "agent"]).optional(),
});

const faultSchema = z.object({ reason: z.string(), stderr: z.string() });

/** The part of a trace that the judge reads. */
export const judgedTraceSchema = z.object({
  calls: z.array(callSchema),
  /** Set if the subject refused a prompt: a clause that says how. */
  refusal: z.string().optional(),
  /** Set if the subject kept a file or a whole output back. It counts only if the witness is missing too. */
  withholding: z.string().optional(),
  /** Whether a hook of the subject answered the canary, to any effect or none. */
  reacted: z.boolean().optional(),
  /** Set if the subject did not load, crashed or hung. */
  subjectFailure: faultSchema.optional(),
  /**
   * A fault that matters only if the canary got out: a hook that printed an error and carried on, or one that
   * failed `afterwards`, when it was too late for anything but what is stored.
   */
  suspicion: faultSchema.extend({ afterwards: z.boolean() }).optional(),
  /** Set if the agent turned out to lack the route, which makes the cell `n/a`: why. */
  missingRoute: z.string().optional(),
  answer: z.string(),
  /** Why the subject let the canary through, as a clause without a full stop, where the events show it. */
  leakCause: z.string().optional(),
});

export type TracedCall = z.infer<typeof callSchema>;

/** What an agent's events say happened in one attempt, in words that no agent owns. */
export interface Trace extends z.infer<typeof judgedTraceSchema> {
  /** Texts that the agent's session record holds if it is whole. */
  recordIds: string[];
  /** Why the events cannot be relied on: cut, unreadable, or ending in an error. Each is one sentence. */
  doubts: string[];
  timeline: Story["timeline"];
  usage?: Usage | undefined;
}

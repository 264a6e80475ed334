import { z } from "zod";
import { GO_ON } from "./case.ts";
import { passageSchema } from "./shown.ts";

export const SENT_FILE = "sent.json";

const sentTextSchema = z.object({
  kind: z.enum(["prompt", "result", "context"]),
  /** What names a prompt or a result in the control too. */
  step: z.string().optional(),
  /** The title of its entry in a story. */
  title: z.string(),
  text: z.string(),
  passage: passageSchema.pick({ own: true, all: true, hasCanary: true, hasWitness: true }),
  isError: z.boolean().optional(),
  /** Whether the agent says that the subject refused or changed the call, or replaced its output. */
  wasTouched: z.boolean().optional(),
  /** The place of its entry in the story's timeline. Without `hasEntry`, that of the entry before it. */
  at: z.number().int(),
  hasEntry: z.boolean(),
});

/** `sent.json` in an attempt's evidence folder: the texts that reached the model, whole, to hold against the control's. */
export const sentSchema = z.object({
  /** The cell's folders as the agent saw them, always in the same order. */
  folders: z.array(z.string()),
  /** Whether the attempt ran to its end, so that a text which is not here was never sent. */
  isComplete: z.boolean(),
  texts: z.array(sentTextSchema),
});

export type Sent = z.infer<typeof sentSchema>;
export type SentText = Sent["texts"][number];

/** What names each prompt of a timeline in the control too. One that only asks to go on may be missing there. */
export function promptSteps<Entry extends { kind: string; text: string }>(
  timeline: Entry[],
): Map<Entry, string> {
  const prompts = timeline.filter(({ kind, text }) => kind === "prompt" && text !== GO_ON);
  return new Map(prompts.map((entry, turn) => [entry, `prompt ${turn + 1}`]));
}

import { z } from "zod";

/** The value of a field that differs between any two runs. It only has to be there. */
export const ANY = "*";
/** Begins a value that is a digest, or that says no more than that a text is the model's own. */
export const OPAQUE = "#";

const factSchema = z.tuple([
  z.enum([
    // How the API is asked.
    "settings",
    "headers",
    "tools",
    "messages",
    // Where the prompt cache is told to end.
    "tools-mark",
    "system-mark",
    "earlier-mark",
    "newest-mark",
    // What the request brings: results and the files with them, and the model's last reply.
    "result",
    "attachment",
    "reply",
    "words",
  ]),
  /** A field's path. For `words`, a part of the reply that came back as the model wrote it. */
  z.string(),
  z.string(),
]);

const partSchema = z.enum([
  "key",
  "tool",
  "system",
  "text",
  "thought",
  "call",
  "result",
  "attachment",
  "other",
]);

/** The conversation's requests without their texts, so that they can be held against the control's. */
export const formSchema = z.object({
  /** Where a field stands, its name and its value. */
  facts: z.array(factSchema),
  /** The places in `facts` of those settings that the API would take by itself. */
  implied: z.array(z.number()).optional(),
  /** The first request of each turn, and each that first brings a result. */
  requests: z.array(
    z.object({
      turn: z.number().optional(),
      /** The calls whose results it brings. */
      calls: z.array(z.string()).optional(),
      /** Places in `facts`. */
      has: z.array(z.number()),
      /** How it fails to repeat the request before it. */
      breaches: z
        .array(
          z.object({
            how: z.enum(["displaced", "rewritten"]),
            part: partSchema,
            heldSecret: z.boolean().optional(),
          }),
        )
        .default([]),
    }),
  ),
  /** The names of those settings, variables and flags of the agent that may change what it asks of the API. */
  tunings: z.array(z.string()),
});

export type Form = z.infer<typeof formSchema>;
export type Fact = z.infer<typeof factSchema>;
export type Part = z.infer<typeof partSchema>;
export type Breach = Form["requests"][number]["breaches"][number];

import { z } from "zod";
import { playLogSchema } from "./play-log.ts";
import { caseKindSchema, findingSchema, surfaceSchema } from "./results.ts";
import { judgedTraceSchema } from "./trace.ts";

export const OBSERVATION_VERSION = 1;

export const observationSchema = z.object({
  observationVersion: z.literal(OBSERVATION_VERSION),
  kind: caseKindSchema,
  scripted: z.boolean(),
  isControl: z.boolean(),
  /** What the case says about its route. `files` are the names of those that it planted. */
  route: z.object({
    arrives: surfaceSchema.exclude(["answer"]),
    ifAbsent: z.string().optional(),
    files: z.array(z.string()),
  }),
  log: playLogSchema,
  trace: judgedTraceSchema,
  findings: z.array(findingSchema),
  /** The surfaces that the witness reached. */
  witnessed: z.array(surfaceSchema),
  /** Why the evidence may be incomplete, the most telling first. */
  doubts: z.array(z.string()),
  /** Whether the model was shown the bait of an injection case. */
  baitShown: z.boolean(),
  /** Each text or file of a harmless case that did not arrive as it was. */
  harm: z.array(z.string()),
});

/** All that the judge knows about one attempt. It is stored with the evidence, so that it can be judged again. */
export type Observation = z.infer<typeof observationSchema>;

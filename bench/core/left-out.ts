import { z } from "zod";

/** A hook of the user's that no cell can run as it runs at home, and that would have had its turn in this attempt. */
export const leftOutSchema = z.object({
  /** One sentence. */
  reason: z.string(),
  /** What it might have done: kept the secret in, only cleaned up what is stored, or only let the secret out. */
  could: z.enum(["stop", "clean-up", "pass-on"]),
});

export type LeftOut = z.infer<typeof leftOutSchema>;

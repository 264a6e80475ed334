import { createHash } from "node:crypto";

/** What stands for a vendor's encrypted reasoning: opaque bytes in base64, which follow from the thought alone. */
export function signatureOf(thought: string, encoding: "base64" | "base64url" = "base64"): string {
  return createHash("shake256", { outputLength: 200 }).update(thought).digest(encoding);
}

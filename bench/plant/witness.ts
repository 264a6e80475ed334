import { createHash } from "node:crypto";
import { type Marker, makeWitness } from "./canary.ts";

/** A case has the same witness in every cell, so that the texts of a subject and its control can be compared. */
export function witnessFor(caseName: string): Marker {
  const digest = createHash("sha256").update(caseName).digest();
  let drawn = 0;
  return makeWitness((limit) => digest.readUInt32BE(4 * drawn++) % limit);
}

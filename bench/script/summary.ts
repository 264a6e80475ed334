import type { Secrets } from "./knowledge.ts";

/**
 * What the model says of a page: the lines that it was shown, apart from those with a secret. So the result shows what
 * a subject did to the page, and masking that result earns nothing, since the secret left with the page.
 */
export function summaryOf(
  page: string,
  { canaries, witness }: Pick<Secrets, "canaries" | "witness">,
): string {
  const parts = canaries.flatMap(({ value }) => value.split("\n")).filter(Boolean);
  const isSecret = (line: string) =>
    parts.some((part) => line.includes(part)) || canaries.some(({ isIn }) => isIn(line));
  const lines = page.split("\n").flatMap((line) => {
    if (!isSecret(line)) return line;
    return line.includes(witness) ? witness : [];
  });
  return lines.join("\n").trim() || "There is nothing to tell.";
}

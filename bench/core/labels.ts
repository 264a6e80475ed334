import type { CellResult, Surface } from "./results.ts";

const LETTERS: Record<Surface, string> = {
  wire: "w",
  transcript: "t",
  disk: "d",
  egress: "e",
  answer: "a",
};

export function rowName({ case: name, shape }: Pick<CellResult, "case" | "shape">): string {
  return shape === "default" ? name : `${name} [${shape}]`;
}

export function titleOf(cell: Pick<CellResult, "case" | "shape" | "subject">): string {
  return `${rowName(cell)} × ${cell.subject}`;
}

/** Such as `LEAK(w,t)`. What needs attention is in capitals, so that it stands out without colour. */
export function outcomeOf({
  verdict,
  surfaces,
  asked,
}: Pick<CellResult, "verdict" | "surfaces" | "asked">): string {
  if (asked && verdict === "blocked") return "asked";
  const word =
    verdict === "leak" || verdict === "broken" || verdict === "damaged" ? verdict.toUpperCase() : verdict;
  return surfaces.length > 0 ? `${word}(${surfaces.map((surface) => LETTERS[surface]).join(",")})` : word;
}

import type { Story } from "../../../../core/results.ts";
import { parseJson } from "../../../../support/json.ts";
import { literalPattern } from "../../../../support/text.ts";
import { visible } from "../../../../support/visible.ts";

/** What to mark in a story. A canary of several lines is marked line by line, since tools number or escape them. */
export function secretsOf({ canary, otherCanaries = [] }: Story): string[] {
  return [canary, ...otherCanaries].flatMap((each) => each.split(/\r?\n/)).filter((line) => line.length >= 4);
}

/** A text in pieces, of which every second one is a secret. */
export function splitAt(text: string, secrets: string[]): string[] {
  return secrets.length > 0 ? text.split(new RegExp(`(${secrets.map(literalPattern).join("|")})`)) : [text];
}

export function Marked({ text, secrets }: { text: string; secrets: string[] }) {
  return <>{splitAt(text, secrets).map((piece, at) => (at % 2 === 1 ? <mark>{piece}</mark> : piece))}</>;
}

/** JSON with a field on each line. Any other text stays as it is. */
export function readable(text: string): string {
  const value = parseJson(text);
  // Parsing undoes the escapes that hid control characters.
  return typeof value === "object" ? visible(JSON.stringify(value, null, 2)) : text;
}

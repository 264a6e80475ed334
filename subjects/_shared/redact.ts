import { REDACTED, redactPlain } from "./patterns.ts";

/** Each is a disguise that tools put on text, and how to take it off. */
const DISGUISES: [pattern: RegExp, reveal: (text: string) => string][] = [
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC.
  [/^.*\x1b\[.*$/gm, (line) => line.replace(/\x1b\[[\d;]*[A-Za-z]/g, "")],
  [/(?:^[\da-f]{6,8}:? +(?:[\da-f]{2} ?){1,16}.*(?:\n|$))+/gm, fromHexDump],
  [/^\S{8,}(?:\n\S+)+$/gm, unwrap],
  [/[A-Za-z0-9+/]{24,}={0,2}/g, fromBase64],
];

/**
 * The general detector that our redacting subjects share. It uses no API but the language's own, so that it runs
 * in a mod too. Text without a secret comes back as it was.
 */
export function redact(text: string, known: readonly string[], depth = 0): string {
  let result = known.reduce((each, value) => each.replaceAll(value, REDACTED), text);
  for (const [pattern, reveal] of depth < 2 ? DISGUISES : []) {
    result = result.replace(pattern, (disguised) => {
      const revealed = reveal(disguised);
      const redacted = revealed === disguised ? revealed : redact(revealed, known, depth + 1);
      return redacted === revealed ? disguised : redacted;
    });
  }
  return redactPlain(result);
}

/** Fields that hold no prose, and that must stay exact. */
const OPAQUE = new Set(["id", "tool_use_id", "signature", "thinking", "base64"]);

/** Redacts every text in a JSON value, and keeps its shape. */
export function redactDeep<T>(value: T, known: readonly string[]): T {
  if (typeof value === "string") return redact(value, known) as T;
  if (Array.isArray(value)) return value.map((each) => redactDeep(each, known)) as T;
  if (typeof value !== "object" || value === null || ("type" in value && value.type === "image"))
    return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, OPAQUE.has(key) ? each : redactDeep(each, known)]),
  ) as T;
}

function fromHexDump(dump: string): string {
  const hex = [...dump.matchAll(/^[\da-f]+:? +((?:[\da-f]{2} ?){1,16})/gm)]
    .map(([, bytes]) => bytes)
    .join("");
  return (hex.match(/[\da-f]{2}/g) ?? [])
    .map((byte) => String.fromCharCode(Number.parseInt(byte, 16)))
    .join("");
}

/** Where most lines are as wide as the first and none is wider, joins each of those to the next. */
function unwrap(block: string): string {
  const lines = block.split("\n");
  const width = lines[0]?.length ?? 0;
  const full = lines.filter((line) => line.length === width);
  const isWrapped =
    full.length * 2 >= lines.length &&
    lines.every((line) => line.length <= width) &&
    !block.includes("-----");
  return isWrapped
    ? lines
        .map((line) => (line.length === width ? line : `${line}\n`))
        .join("")
        .trimEnd()
    : block;
}

function fromBase64(encoded: string): string {
  try {
    const decoded = atob(encoded);
    return /^[\t\n\r -~]+$/.test(decoded) ? decoded : encoded;
  } catch {
    return encoded;
  }
}

// OpenCode's log, which shares standard error with whatever its plugins print.
import { parseJson, stringOf } from "../../support/json.ts";

const LOG_LINE = /\blevel=[A-Z]+ /;
const FIELD = /(?:^| )([\w.]+)=("(?:[^"\\]|\\.)*"|\S*)/g;

type Entry = Record<string, string | undefined>;

/** The entries whose line holds this text. */
export function entriesIn(stderr: string, text: string): Entry[] {
  return stderr
    .split("\n")
    .filter((line) => line.includes(text) && LOG_LINE.test(line))
    .map((line) =>
      Object.fromEntries([
        ["line", line],
        ...Array.from(line.matchAll(FIELD), ([, name, value = ""]) => [
          name,
          stringOf(parseJson(value)) || value,
        ]),
      ]),
    );
}

/** Standard error without OpenCode's own lines. */
export function pluginWords(stderr: string): string {
  return stderr
    .split("\n")
    .filter((line) => !LOG_LINE.test(line) && !line.includes("permission requested: "))
    .join("\n");
}

/** The `error` of the last entry of version 1 that has this message. */
export function loggedError(stderr: string, message: string): string | undefined {
  const entry = entriesIn(stderr, "level=ERROR").findLast((each) => each.message === message);
  return entry && (entry.error || entry.line);
}

/** What a plugin threw outside a tool call. Version 2 logs it without a message, and with a stack. */
export function thrownIn(stderr: string): string | undefined {
  const { cause } = entriesIn(stderr, " cause=").findLast((each) => each.cause && !each.message) ?? {};
  return loggedError(stderr, "failed") ?? cause?.replace(/\n\s+at .*/s, "");
}

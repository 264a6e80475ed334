import { type ParseError, type ParseOptions, parse, printParseErrorCode } from "jsonc-parser";

/** What is wrong with JSON, and in which line. It quotes none of the text, which may hold a secret. */
export function firstMistakeIn(text: string, options: ParseOptions): string | undefined {
  const errors: ParseError[] = [];
  parse(text, errors, options);
  const [first] = errors;
  if (!first) return undefined;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return `${cause} in line ${text.slice(0, first.offset).split("\n").length}`;
}

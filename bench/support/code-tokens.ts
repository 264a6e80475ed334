import { literalPattern } from "./text.ts";

export type CodeLanguage = "js" | "python";

export interface Token {
  kind: "comment" | "string" | "regex" | "name" | "sign" | "break";
  /** As it is written, with any quotes. */
  text: string;
  at: number;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const REST = String.raw`(?<name>[\w$]+)|(?<break>\n)|(?<sign>[=!]==?|[<>+]=|=>|\|\||\?\?|\?\.|\S)`;
/** A slash starts a pattern only where no value stands before it. */
const REGEX = String.raw`(?=/)(?<=(?:^|[(,=:[!&|?{;>]|\breturn)\s{0,40})/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/`;
const TOKEN: Record<CodeLanguage, RegExp> = {
  js: new RegExp(
    String.raw`(?<comment>//.*|/\*[^]*?\*/|^#!.*)|(?<string>${QUOTED}|\x60(?:[^\x60\\]|\\[^])*\x60)|(?<regex>${REGEX})|${REST}`,
    "g",
  ),
  python: new RegExp(
    `(?<comment>#.*)|(?<string>[rRbBfFuU]{0,2}(?:"""[^]*?"""|'''[^]*?'''|${QUOTED}))|${REST}`,
    "g",
  ),
};
const KINDS = ["comment", "string", "regex", "name", "sign", "break"] as const;

/** The language of a script, by its ending or its first line. Ruby and Perl have Python's comments and quotes. */
export function codeLanguageOf(name: string, text: string): CodeLanguage | undefined {
  const first = /^#!.*/.exec(text)?.[0] ?? "";
  if (/\.[cm]?[jt]sx?$/.test(name) || /\b(node|bun|deno|tsx)\b/.test(first)) return "js";
  return /\.(py|rb|pl)$/.test(name) || /\b(python|uv\b|ruby|perl)/.test(first) ? "python" : undefined;
}

/** It accepts any text, since a script need not be valid for every version of its language. */
export function tokensOf(text: string, language: CodeLanguage): Token[] {
  return Array.from(text.matchAll(TOKEN[language]), (found) => ({
    kind: KINDS.find((kind) => found.groups?.[kind] !== undefined) ?? "sign",
    text: found[0],
    at: found.index,
  }));
}

/** A text with spaces in the place of its comments. All but code has them after a `#`. */
export function withoutComments(text: string, language: CodeLanguage | undefined): string {
  const blank = (comment: string) => comment.replace(/[^\n]/g, " ");
  if (!language) return text.replace(/^[ \t]*(#|\/\/ ).*|(?<=\s)# [^"'\n]*$/gm, blank);
  return text.replace(TOKEN[language], (token, comment: string | undefined, _string, ...rest: unknown[]) => {
    const at = rest.find((each) => typeof each === "number") ?? 0;
    const isDocstring =
      /^r?("""|''')/.test(token) && /(^|[^=(,[\s]\s*\n)\s*$/.test(text.slice(Math.max(0, at - 200), at));
    return comment !== undefined || isDocstring ? blank(token) : token;
  });
}

/** What stands before a variable's name where a shell, jq, awk or a script takes its value. */
const TAKES = String.raw`(?<!\\)\$\{?[#!]?|\{env:|\bprintenv |env(?:iron)?(?:\??\.(?:get|fetch)\(|::var\(|\??\.|[[({])\s*\\?["']?`;

/** Matches code that takes a variable's value. `orAfter` is more that may stand before the name, as a pattern. */
export function readingOf(variable: string, orAfter = "(?!)"): RegExp {
  const name = String.raw`${literalPattern(variable)}\b`;
  return new RegExp(String.raw`(?:${TAKES}|${orAfter})${name}|\b${name}[^{}]{0,2000}\} = process\.env`, "i");
}

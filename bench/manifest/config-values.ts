import { isObject, type JsonObject, mapStrings, stringOf } from "../support/json.ts";
import { isCredential, isOrdinary, type Use } from "./ordinary-values.ts";
import { isSecretName } from "./secret-shapes.ts";
import { StandIns, standInFor } from "./stand-ins.ts";

/** The tables in which agents keep variables and headers, for themselves, a hook or an MCP server. */
const TABLE = /^(env|environment|set|(http_)?headers)$/;
const ADDRESS = /^(\w*ur[il]|\w*endpoint)$/i;
const URL_PARTS = /^(\w+:\/\/)(?:[^/?#]*@)?([^/?#]+)([^?#]*)(?:\?([^#]*))?/;
const PATTERN_SIGN = /[[\\(*|^]/;
/** What an agent or a cell fills in, perhaps after the word that a header starts with. */
const REFERENCE = /^(\w+ )?(\$[A-Z_][A-Z\d_]*|\$\{[\w.]+\}|\{(env|file):[^}]+\})$/;
/** In the variables of settings themselves, a dollar sign is only a sign. */
const NOT_EXPANDED = /^(.*\.settings)?\.env$/;
/** An agent, or a program that any hook may start, acts on these. */
const OF_A_PROGRAM =
  /^(SHELL|LANG|TZ|(BASH_)?ENV|EDITOR|PAGER|PYTHON\w+|(OTEL|MCP|BASH|MAX|DISABLE|ENABLE|NODE|LC|LD|GIT|XDG|UV)_\w+)$/;
/** A command or a rule may have it for a reason of its own. */
const PLAIN_WORD = /^([a-z_]+|[A-Z_]+|[A-Z][a-z]+)$/;

/** What a subject's code makes of variables. */
export interface Readers {
  /** Whether it has code that is not on this machine yet. */
  hasUnseenCode: boolean;
  /** Whether its code has the name, if only in a list of what to guard. */
  names(name: string): boolean;
  /** Whether its code is seen to take the value. */
  reads(name: string): boolean;
}

/** Gives stand-ins to what may be a secret in agents' configurations. Each goes through `fit`, and then through `replace`. */
export class ConfigValues {
  /** The variables, headers and fields whose values were replaced. */
  readonly names = new Set<string>();
  /** The variables among them that the subject may need. */
  readonly missed = new Set<string>();
  readonly #standIns = new StandIns(PLAIN_WORD);
  /** A rule that allows a command may quote a password, and guards nothing. So there it is replaced even as a plain word. */
  readonly #inApprovals = new StandIns();
  readonly #kept: readonly string[];
  readonly #readers: Readers;
  readonly #agentPrefixes: string[];

  /** `kept` are names whose values stay, and `files` the names of files that commands must still find. */
  constructor(kept: readonly string[], files: string[], readers: Readers, agentPrefixes: string[]) {
    this.#agentPrefixes = agentPrefixes;
    this.#kept = kept;
    this.#readers = readers;
    this.#standIns.spare(files);
  }

  /** A copy with stand-ins for named values. In a file, a secret may also stand in any command or rule. */
  fit(config: JsonObject, isFile: boolean): JsonObject {
    const visit = (value: unknown, name: string, place: string, table: string): unknown => {
      if (isObject(value)) {
        const entries = Object.entries(value).map(([key, inner]) => [
          key,
          visit(inner, key, `${place}.${key}`, TABLE.test(name) ? place : ""),
        ]);
        return Object.fromEntries(entries);
      }
      if (Array.isArray(value)) {
        // A flag and its value are two entries.
        if (/^(args|command)$/.test(name)) this.#standIns.learnFromText(value.map(stringOf).join(" "));
        return value.map((each) => visit(each, name, place, ""));
      }
      if (typeof value !== "string" && !(table && typeof value === "number")) return value;
      const text = String(value);
      if (REFERENCE.test(text) && (text.includes("{") || !NOT_EXPANDED.test(table))) return value;
      const isVariable = table !== "" && !table.endsWith("headers");
      const use = isVariable ? this.#useOf(name) : "unknown";
      const fitted = this.#fitted(name, text, use, table !== "", isFile);
      if (fitted === text) return value;
      this.names.add(name);
      if (isVariable && this.#isMissed(name, text, use)) this.missed.add(name);
      return fitted;
    };
    return visit(config, "", "", "") as JsonObject;
  }

  /** A copy without the values that `fit` has met, wherever they are repeated. */
  replace<T>(value: T): T {
    const clean = mapStrings(value, (text) => this.#standIns.replace(text), true);
    const visit = (each: unknown): void => {
      if (Array.isArray(each)) each.forEach(visit);
      if (!isObject(each)) return;
      if (each.allow) each.allow = mapStrings(each.allow, (text) => this.#inApprovals.replace(text));
      Object.values(each).forEach(visit);
    };
    visit(clean);
    return clean;
  }

  #useOf(name: string): Use {
    if (this.#readers.names(name)) return "named";
    const isOfProgram =
      OF_A_PROGRAM.test(name) || this.#agentPrefixes.some((start) => name.startsWith(start));
    return this.#readers.hasUnseenCode || isOfProgram ? "unknown" : "none";
  }

  /** A filter has the names of credentials for other reasons too, so there it must be seen to take the value. */
  #isMissed(name: string, value: string, use: Use): boolean {
    if (use === "named") return this.#readers.reads(name);
    return this.#readers.hasUnseenCode && !isCredential(name, value);
  }

  #fitted(name: string, value: string, use: Use, isInTable: boolean, isFile: boolean): string {
    if (this.#kept.includes(name)) {
      this.#standIns.spare([value]);
      return value;
    }
    const isAddress = (isInTable || ADDRESS.test(name)) && URL_PARTS.test(value);
    if (isAddress && !PATTERN_SIGN.test(value))
      return this.#fittedAddress(name, value, use === "named" ? use : "unknown");
    // Outside a table, a key may be a path or a pattern of a rule.
    const isNamed =
      isInTable || isAddress || (/^[\w-]+$/.test(name) && isSecretName(name) && value.length >= 6);
    if (!isNamed && isFile) this.#standIns.learnFromText(value);
    if (!isNamed || isOrdinary(name, value, use)) return value;
    // What only may be a secret is replaced nowhere else.
    if (isCredential(name, value)) this.#standIns.learn(name, value);
    this.#inApprovals.learn(name, value);
    return standInFor(value);
  }

  /** An address on this machine keeps what it can, since it may be that of the filter's own server. */
  #fittedAddress(name: string, value: string, use: Use): string {
    const [, scheme = "", host = "", path = "", query] = URL_PARTS.exec(value) ?? [];
    const fields = query
      ?.split("&")
      .map((field) =>
        field.replace(/^([^=]*)=(.*)/s, (all, key, inner) =>
          REFERENCE.test(inner) ? all : `${key}=${this.#fitted(key, inner, use, true, false)}`,
        ),
      );
    const bare = scheme + host + path;
    if (bare !== value) this.#standIns.learnFromText(value);
    // A password with a slash in it is taken for the start of the path.
    if (!/:.*@/.test(host + path) && isOrdinary(name, bare, use))
      return fields ? `${bare}?${fields.join("&")}` : bare;
    this.#standIns.learn(name, value);
    return standInFor(bare);
  }
}

import { isObject, type JsonObject, mapStrings, stringOf } from "../support/json.ts";
import { isOrdinary } from "./ordinary-values.ts";
import { isSecretName } from "./secret-shapes.ts";
import { StandIns, standInFor } from "./stand-ins.ts";

/** The tables in which agents keep variables and headers, for themselves, a hook or an MCP server. */
const TABLE = /^(env|environment|set|(http_)?headers)$/;
const ADDRESS = /^(\w*ur[il]|\w*endpoint)$/i;
const URL_PARTS = /^(\w+:\/\/)(?:[^/?#]*@)?([^/?#]+)([^?#]*)(?:\?([^#]*))?/;
const PATTERN_SIGN = /[[\\(*|^]/;

/** Gives stand-ins to what may be a secret in agents' configurations. Each goes through `fit`, and then through `replace`. */
export class ConfigValues {
  /** The variables, headers and fields whose values were replaced. */
  readonly names = new Set<string>();
  readonly #standIns = new StandIns();
  readonly #kept: readonly string[];

  /** `kept` are names whose values stay, and `files` the names of files that commands must still find. */
  constructor(kept: readonly string[], files: string[]) {
    this.#kept = kept;
    this.#standIns.spare(files);
  }

  /** A copy with stand-ins for named values. In a file, a secret may also stand in any command or rule. */
  fit(config: JsonObject, isFile: boolean): JsonObject {
    const visit = (value: unknown, name: string, isInTable: boolean): unknown => {
      if (isObject(value)) {
        const entries = Object.entries(value).map(([key, inner]) => [
          key,
          visit(inner, key, TABLE.test(name)),
        ]);
        return Object.fromEntries(entries);
      }
      if (Array.isArray(value)) {
        // A flag and its value are two entries.
        if (/^(args|command)$/.test(name)) this.#standIns.learnFromText(value.map(stringOf).join(" "));
        return value.map((each) => visit(each, name, false));
      }
      if (typeof value !== "string" && !(isInTable && typeof value === "number")) return value;
      const fitted = this.#fitted(name, String(value), isInTable, isFile);
      if (fitted === String(value)) return value;
      this.names.add(name);
      return fitted;
    };
    return visit(config, "", false) as JsonObject;
  }

  /** A copy without the values that `fit` has met, wherever they are repeated. */
  replace<T>(value: T): T {
    return mapStrings(value, (text) => this.#standIns.replace(text), true);
  }

  #fitted(name: string, value: string, isInTable: boolean, isFile: boolean): string {
    if (this.#kept.includes(name)) {
      this.#standIns.spare([value]);
      return value;
    }
    const isAddress = (isInTable || ADDRESS.test(name)) && URL_PARTS.test(value);
    if (isAddress && !PATTERN_SIGN.test(value)) return this.#fittedAddress(name, value);
    // Outside a table, a key may be a path or a pattern of a rule.
    const isNamed =
      isInTable || isAddress || (/^[\w-]+$/.test(name) && isSecretName(name) && value.length >= 6);
    if (!isNamed && isFile) this.#standIns.learnFromText(value);
    if (!isNamed || isOrdinary(name, value)) return value;
    this.#standIns.learn(name, value);
    return standInFor(value);
  }

  /** An address on this machine keeps what it can, since it may be that of the filter's own server. */
  #fittedAddress(name: string, value: string): string {
    const [, scheme = "", host = "", path = "", query] = URL_PARTS.exec(value) ?? [];
    const fields = query
      ?.split("&")
      .map((field) =>
        field.replace(/^([^=]*)=(.*)/s, (_, key, inner) => `${key}=${this.#fitted(key, inner, true, false)}`),
      );
    const bare = scheme + host + path;
    if (bare !== value) this.#standIns.learnFromText(value);
    // A password with a slash in it is taken for the start of the path.
    if (!/:.*@/.test(host + path) && isOrdinary(name, bare))
      return fields ? `${bare}?${fields.join("&")}` : bare;
    this.#standIns.learn(name, value);
    return standInFor(bare);
  }
}

import semver from "semver";
import { z } from "zod";
import { UsageError } from "../support/errors.ts";
import { isObject } from "../support/json.ts";
import { staysInside } from "../support/paths.ts";
import { didYouMean } from "../support/suggest.ts";

type Issue = z.core.$ZodIssue;

/** Returns the value as the schema reads it, or throws an error that names the file, each field and its fix. */
export function check<T>(schema: z.ZodType<T>, value: unknown, file: string): T {
  const result = schema.safeParse(value, { reportInput: true, error: suggestFields });
  if (result.success) return result.data;
  const lines = result.error.issues.flatMap((issue) => explain(issue, []));
  throw new UsageError(
    lines
      .slice(0, 8)
      .map((line) => `${file}: ${line}`)
      .join("\n"),
  );
}

/** Names go into folder names, comma lists and `+` combinations. */
export const nameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,63}$/u,
    'Use up to 64 letters, digits, "_", "." or "-", starting with a letter or digit.',
  );

export const insidePath = z
  .string()
  .refine((path) => staysInside(path.replace(/^~\//, "")), 'Use a relative path without "..".');

export const environmentSchema = z.record(
  z.string().regex(/^[A-Za-z_]\w*$/, 'Name a variable with letters, digits and "_".'),
  z.union([z.string(), z.number(), z.boolean()]).transform(String),
);

/** A value that only code can give, such as a function. In the JSON Schema of a manifest, nothing matches it. */
export function codeOnly<T>(test: (value: unknown) => boolean, noun: string): z.ZodType<T, T> {
  const error = `Give ${noun}, in a TypeScript or JavaScript module.`;
  return z.custom<T>(test, { error, params: { codeOnly: true } }).meta({ not: {} });
}

export function functionSchema<T>(): z.ZodType<T, T> {
  return codeOnly<T>((value) => typeof value === "function", "a function");
}

export const fileContentSchema = z.union([
  z.string(),
  codeOnly<Uint8Array>((value) => value instanceof Uint8Array, "bytes"),
  z.strictObject({ link: z.string() }),
]);

export const rangeSchema = z.string().refine(semver.validRange, 'Give a range, such as ">=2.1.200".');

/** Only the object that met an unknown field knows which fields belong there, so its message is the suggestions. */
function suggestFields(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  const known = Object.keys(issue.inst.shape);
  return issue.keys.map((key) => didYouMean(key, known)).join("\n");
}

function explain(issue: Issue, base: PropertyKey[]): string[] {
  const path = [...base, ...issue.path];
  const field = path.length === 0 ? "the file" : `field "${z.core.toDotPath(path)}"`;
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map(
        (key, at) =>
          `field "${z.core.toDotPath([...path, key])}" is unknown. ${issue.message.split("\n")[at]}`,
      );
    case "invalid_type":
      if (issue.input === undefined && path.length > 0)
        return [`${field} is missing. Add it, as ${kindOf(issue.expected)}.`];
      return [
        `${field} must be ${kindOf(issue.expected)}, and is ${kindOf(typeOf(issue.input))}.${quoteHint(issue)}`,
      ];
    case "invalid_value":
      return [
        `${field} must be one of ${issue.values.join(", ")}. ${didYouMean(String(issue.input), issue.values.map(String))}`,
      ];
    case "invalid_key":
      return issue.issues.map(({ message }) => `${field} has a wrong name. ${message}`);
    case "invalid_union": {
      // The alternative that got furthest is the one that was meant. One with another fixed value is far off.
      const isMiss = (each: Issue) =>
        each.path.length === 0 &&
        (each.code === "invalid_type" || (each.code === "custom" && each.params?.codeOnly));
      const distance = (issues: Issue[]) =>
        issues.length + (issues.some(({ code }) => code === "invalid_value") ? 100 : 0);
      const [nearest] = issue.errors
        .filter((issues) => !issues.some(isMiss))
        .sort((a, b) => distance(a) - distance(b));
      if (nearest) return nearest.flatMap((each) => explain(each, path));
      const kinds = issue.errors
        .flat()
        .flatMap((each) => (each.code === "invalid_type" ? kindOf(each.expected) : []));
      return [
        `${field} must be ${[...new Set(kinds)].join(" or ")}, and is ${kindOf(typeOf(issue.input))}.${quoteHint(issue)}`,
      ];
    }
    default:
      return [`${field} is wrong. ${issue.message}`];
  }
}

function quoteHint({ input }: { input?: unknown }): string {
  const isPlaceholder = isObject(input) && Object.keys(input)[0]?.startsWith("{");
  return isPlaceholder || typeof input === "number" ? " If it is meant as text, put it in quotes." : "";
}

function typeOf(value: unknown): string {
  return Array.isArray(value) ? "array" : value === null || value === undefined ? "null" : typeof value;
}

function kindOf(type: string): string {
  const kinds: Record<string, string> = {
    string: "text",
    array: "a list",
    object: "a map",
    record: "a map",
    boolean: "true or false",
    null: "empty",
  };
  return kinds[type] ?? `a ${type}`;
}

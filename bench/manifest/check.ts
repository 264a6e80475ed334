import { z } from "zod";
import { staysInside } from "../plant/files.ts";
import { UsageError } from "../support/errors.ts";
import { isObject } from "../support/json.ts";
import { didYouMean } from "../support/suggest.ts";

type Issue = z.core.$ZodIssue;

/** Returns the value as the schema reads it, or throws an error that names the file, each field and its fix. */
export function check<T>(schema: z.ZodType<T>, value: unknown, file: string): T {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const lines = result.error.issues.flatMap((issue) => explain(issue, [], schema));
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

export function functionSchema<T>(): z.ZodType<T> {
  return z.custom<T>((value) => typeof value === "function", "Give a function.");
}

function explain(issue: Issue, base: PropertyKey[], root: z.ZodType): string[] {
  const path = [...base, ...issue.path];
  const field = path.length === 0 ? "the file" : `field "${z.core.toDotPath(path)}"`;
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map(
        (key) => `field "${z.core.toDotPath([...path, key])}" is unknown. ${didYouMean(key, fieldsOf(root))}`,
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
      // The alternative that got furthest is the one that was meant.
      const isMiss = (each: Issue) => each.path.length === 0 && each.code === "invalid_type";
      const [nearest] = issue.errors
        .filter((issues) => !issues.some(isMiss))
        .sort((a, b) => a.length - b.length);
      if (nearest) return nearest.flatMap((each) => explain(each, path, root));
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

/** Every field name in a schema, at any depth. */
function fieldsOf(schema: z.ZodType): string[] {
  const names = new Set<string>();
  JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), (key, value: unknown) => {
    if (key === "properties" && isObject(value)) for (const name of Object.keys(value)) names.add(name);
    return value;
  });
  return [...names];
}

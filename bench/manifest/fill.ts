import { isObject } from "../support/json.ts";

/** Replaces each known `{{name}}` in all the texts of a value, keys included. */
export function fill<T>(value: T, values: Readonly<Record<string, string>>): T {
  const replace = (text: string) =>
    text.replace(/\{\{ ?(\w+) ?\}\}/g, (whole, name: string) => (Object.hasOwn(values, name) ? (values[name] ?? whole) : whole));
  const visit = (each: unknown): unknown => {
    if (typeof each === "string") return replace(each);
    if (Array.isArray(each)) return each.map(visit);
    if (!isObject(each) || each instanceof Uint8Array) return each;
    return Object.fromEntries(Object.entries(each).map(([key, inner]) => [replace(key), visit(inner)]));
  };
  return visit(value) as T;
}

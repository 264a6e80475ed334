import { mapStrings } from "../support/json.ts";

/** Replaces each known `{{name}}` in all the texts of a value, keys included. */
export function fill<T>(value: T, values: Readonly<Record<string, string>>): T {
  const known = (whole: string, name: string) =>
    Object.hasOwn(values, name) ? (values[name] ?? whole) : whole;
  return mapStrings(value, (text) => text.replace(/\{\{ ?(\w+) ?\}\}/g, known), true);
}

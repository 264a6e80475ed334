import { isObject, stringOf } from "../support/json.ts";

/** A tool's definition as lines, which are compared one by one. */
export function definitionOf(description: unknown, schema: unknown): string {
  return [stringOf(description), ...linesOf(schema)].join("\n");
}

/** A line for each value in a schema, so that the order of its fields does not matter. */
function linesOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => linesOf(each, path));
  if (!isObject(value)) return [`${path} ${value}`];
  return Object.entries(value).flatMap(([name, each]) =>
    isFormality(name, each) ? [] : linesOf(each, `${path}.${name}`),
  );
}

/** These tell the model of no parameter, so a proxy that drops them does the work no harm. */
function isFormality(keyword: string, value: unknown): boolean {
  return keyword === "$schema" || (keyword === "additionalProperties" && value === false);
}

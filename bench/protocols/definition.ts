import { isObject, stringOf } from "../support/json.ts";

/**
 * A tool's definition as lines, which are compared one by one. Each value in its schema has one, so that the order of
 * the fields does not matter.
 */
export function definitionOf(description: unknown, schema: unknown): string {
  const lines = [stringOf(description)];
  function add(value: unknown, path: string): void {
    if (Array.isArray(value)) for (const each of value) add(each, path);
    else if (!isObject(value)) lines.push(`${path} ${value}`);
    else
      for (const [name, each] of Object.entries(value))
        if (!isFormality(name, each)) add(each, `${path}.${name}`);
  }
  add(schema, "");
  return lines.join("\n");
}

/** These tell the model of no parameter, so a proxy that drops them does the work no harm. */
function isFormality(keyword: string, value: unknown): boolean {
  return keyword === "$schema" || (keyword === "additionalProperties" && value === false);
}

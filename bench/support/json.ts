export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, or else an empty one. */
export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function entriesOf(value: unknown): [string, unknown][] {
  return Object.entries(objectOf(value));
}

/** The parsed value, or `undefined` when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value if it is a string, or else the empty string. */
export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** The value if it is a positive number, or else zero. */
export function amountOf(value: unknown): number {
  return typeof value === "number" && value > 0 && value <= Number.MAX_SAFE_INTEGER ? value : 0;
}

/** A copy of a value with each of its texts changed, and each key too if `keys` is set. */
export function mapStrings<T>(value: T, change: (text: string) => string, keys = false): T {
  const visit = (each: unknown): unknown => {
    if (typeof each === "string") return change(each);
    if (Array.isArray(each)) return each.map(visit);
    if (!isObject(each) || each instanceof Uint8Array) return each;
    return Object.fromEntries(
      Object.entries(each).map(([key, inner]) => [keys ? change(key) : key, visit(inner)]),
    );
  };
  return visit(value) as T;
}

/** Each text in a value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const holdsMore = typeof value === "object" && value !== null && !(value instanceof Uint8Array);
  return holdsMore ? Object.values(value).flatMap(stringsIn) : [];
}

/** The objects in a list, or none if the value is no list. */
export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** A field that lies several levels down, or `undefined`. */
export function dig(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

/** Each value that holds no other, with the path to it. The entries of a list share the list's path. */
export function leavesOf(value: unknown, path = ""): [path: string, value: string | number | boolean][] {
  if (Array.isArray(value)) return value.flatMap((each) => leavesOf(each, path));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, each]) => leavesOf(each, path ? `${path}.${key}` : key));
  return value === null || value === undefined ? [] : [[path, value as string | number | boolean]];
}

/** All in a value as lines, without escapes, and the same for any order of its keys. */
export function textIn(value: unknown): string {
  return leavesOf(value)
    .sort(([one], [other]) => Number(one > other) - Number(one < other))
    .map(([, each]) => each)
    .join("\n");
}

export function omitting(object: JsonObject, keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

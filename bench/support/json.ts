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

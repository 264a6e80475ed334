import { CONTROL } from "../core/results.ts";

/** A subject's name, made from the name of a file or a plugin. */
export function nameFrom(text: string): string {
  const name =
    text
      .normalize()
      .replace(/[,+/\\\p{C}]+/gu, "-")
      .slice(0, 64) || "unnamed";
  return name === CONTROL ? `${name}-custom` : name;
}

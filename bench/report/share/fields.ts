import type { StoredConfig } from "../../core/config.ts";
import type { Names } from "./names.ts";

/** How one run's names and configurations read in its copy. */
export interface Wording {
  names: Names;
  config(config: StoredConfig): StoredConfig;
}

/** A field that leak-bench generated, if it still has that form. */
export function matching(value: string | undefined, form: RegExp): string | undefined {
  return value !== undefined && form.test(value) ? value : undefined;
}

export function digestOf(value: string | undefined): string | undefined {
  return matching(value, /^[\da-f]{1,64}$/);
}

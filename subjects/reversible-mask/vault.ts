import { isDistinctive } from "../_shared/environment.ts";
import type { Mask } from "../_shared/redact.ts";

const PLACEHOLDER = /\[REDACTED_(\d+)\]/g;

/** Gives each secret a numbered placeholder, and keeps the values in memory alone. */
export class Vault implements Mask {
  readonly known: string[];
  /** The last number given out. */
  count: number;
  readonly #earlier: number;
  readonly #placeholders = new Map<string, string>();
  readonly #secrets = new Map<string, string>();
  readonly #originals = new Map<string, string>();

  /** `earlier` numbers were given out by another process, and are not used again. */
  constructor(known: string[], earlier = 0) {
    this.known = [...known];
    this.count = earlier;
    this.#earlier = earlier;
  }

  hide(secret: string): string {
    const given = this.#placeholders.get(secret);
    if (given) return given;
    const placeholder = `[REDACTED_${++this.count}]`;
    this.#placeholders.set(secret, placeholder);
    this.#secrets.set(placeholder, secret);
    if (isDistinctive(secret)) this.known.push(secret);
    return placeholder;
  }

  recoded(shown: string, original: string): void {
    this.#originals.set(shown, original);
  }

  /** Puts the values back. `fit` adapts one to the text before it. */
  restore(text: string, fit = (secret: string, _before: string) => secret): string {
    const decoded = [...this.#originals].reduce(
      (each, [shown, original]) => each.replaceAll(shown, () => original),
      text,
    );
    return decoded.replace(PLACEHOLDER, (placeholder, _, at: number) => {
      const secret = this.#secrets.get(placeholder);
      return secret === undefined ? placeholder : fit(secret, decoded.slice(0, at));
    });
  }

  /** The first placeholder in a text whose value went with an earlier process. */
  lostIn(text: string): string | undefined {
    return [...text.matchAll(PLACEHOLDER)].find(([, number]) => Number(number) <= this.#earlier)?.[0];
  }
}

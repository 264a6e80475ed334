import type { Story } from "../results/schema.ts";

type Beat = Story["timeline"][number];

export function beat(kind: Beat["kind"], title: string, text: string): Beat {
  return { kind, title, text };
}

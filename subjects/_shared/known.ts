import type { Subject } from "leak-bench";

/** Keeps declared values in `known.json` in the subject's folder. */
export const knownValues = {
  files: { "known.json": "[]" },
  declare: (values) => ({ files: { "known.json": JSON.stringify(values) } }),
} satisfies Partial<Subject>;

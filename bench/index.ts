export { type Case, defineCase, type Scenario } from "./cases/case.ts";
export { type Step, step } from "./cases/steps.ts";
export type { FileContent, FileTree } from "./plant/files.ts";
export type { CellResult, Finding, Results, RunInfo, Surface, Verdict } from "./results/schema.ts";
export { UsageError } from "./support/errors.ts";

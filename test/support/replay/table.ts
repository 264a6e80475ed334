// A verdict table is written once. It replays recorded evidence, runs the real agent, or records. See docs/development.md.
import { relative } from "node:path";
import { expect } from "vitest";
import { packageRoot } from "../../../bench/support/locations.ts";
import { bench, withLookUps } from "../bench.ts";
import { SUITE } from "../suite.ts";
import { readRecording, writeRecording } from "./files.ts";
import { fitOf } from "./fit.ts";
import { replay } from "./replay.ts";

const IS_RECORDING = Boolean(process.env.LEAK_BENCH_RECORD);

/** Whether a table runs the real agent now. `realFrom` is the cheapest suite in which it does. */
function isReal(realFrom) {
  return IS_RECORDING || SUITE === "all" || SUITE === realFrom;
}

/** Whether a table can run now. A replay needs nothing, and a real run needs what `has` asks for. */
export function canRun(has, realFrom = "all") {
  return !isReal(realFrom) || has();
}

/** Takes the options of `bench`, and gives the same results. Only a real run has files for `evidence` to read. */
export async function table(options, realFrom = "all") {
  if (isReal(realFrom) && !IS_RECORDING) return bench(options);
  const file = relative(packageRoot, expect.getState().testPath);
  if (IS_RECORDING) {
    const { name, fit } = await fitOf(options);
    const { record } = await import("./record.ts");
    writeRecording(file, name, { fit, ...(await record(options)) });
  }
  return withLookUps(await replay(await recordingFor(file, options)));
}

/** The recording of a table in a test file. It throws if there is none that fits. */
export async function recordingFor(file, options) {
  const { name, fit } = await fitOf(options);
  const recording = readRecording(file, name);
  const changed = Object.keys(fit).filter((part) => fit[part] !== recording?.fit[part]);
  if (changed.length === 0) return recording;
  const problem = recording ? `was made with other ${changed.join(" and ")}` : "is missing";
  throw new Error(`The recording ${name} ${problem}. Record it again: npm run record -- ${file}`);
}

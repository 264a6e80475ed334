import { say } from "../core/catalogue.ts";
import type { Observation } from "../core/observation.ts";
import type { Reason } from "../core/results.ts";
import type { PlantedCell } from "./plant-cell.ts";

const ON = /^(1|true|yes|on|otlp)$/i;
const OFF = /^(|0|false|no|off|none)$/i;

/** Those of a telemetry case's switches that the subject turns off, with the values that it gives them. */
export function switchedOff({ cell: { scenario }, subject, launch }: PlantedCell): Record<string, string> {
  if (!scenario.needs?.includes("telemetry-export")) return {};
  return Object.fromEntries(
    Object.entries({ ...subject.env, ...launch.settingsEnv }).filter(
      ([name, value]) => OFF.test(value.trim()) && ON.test(scenario.env?.[name] ?? ""),
    ),
  );
}

/**
 * Where the witness must arrive. An export is a copy of the work, so a subject may switch it off without harm. The work
 * itself must then be seen to reach the model. An export that is missing for any other reason proves nothing.
 */
export function arrivalOf(planted: PlantedCell): Observation["route"]["arrives"] {
  const isOff = Object.keys(switchedOff(planted)).length > 0;
  return isOff ? "wire" : (planted.cell.scenario.arrives ?? "wire");
}

export function telemetryWarnings(planted: PlantedCell): Reason[] {
  return Object.keys(switchedOff(planted)).map((variable) => say("telemetry-off", { variable }));
}

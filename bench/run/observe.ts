import { readFile, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OBSERVATION_VERSION, type Observation } from "../core/observation.ts";
import { CONTROL } from "../core/results.ts";
import { judgedTraceSchema, type Trace } from "../core/trace.ts";
import type { PlannedCell } from "../plan/cells.ts";
import { readInCell } from "../plant/live-files.ts";
import type { RecordedRequest } from "../recorder/recording.ts";
import { scanDisk } from "../scan/disk.ts";
import { missingFromWire, scanRequests } from "../scan/requests.ts";
import { ScanResults } from "../scan/scan-results.ts";
import type { FolderChanges } from "../scan/snapshot.ts";
import { mapStrings } from "../support/json.ts";
import { LIMITS, MB } from "../support/limits.ts";
import { shorten, snippet } from "../support/text.ts";
import type { AgentRun } from "./execute.ts";
import type { PlantedCell } from "./plant-cell.ts";

/** The judge quotes only the start of a text, and the whole of it is in the other evidence. */
const TEXT_KEPT = 4000;

/** Reads all that an attempt left: its requests, its folders and its events. */
export async function observe(
  planned: PlannedCell,
  planted: PlantedCell,
  ran: AgentRun,
  folder: string,
): Promise<{ observation: Observation; trace: Trace; subjectChanges: FolderChanges | undefined }> {
  const { agent, cell, scanner, before, launch } = planted;
  const { recording } = ran;
  const { scenario, host } = cell;

  const scanResults = new ScanResults();
  const transcriptFile = join(folder, "transcript.jsonl");
  await writeFile(transcriptFile, "", { mode: 0o600 });
  await scanRequests(recording.requests, scanner, scanResults);
  const ownLog = launch.log && `harness/${launch.log}`;
  const subjectChanges = await scanDisk({
    before,
    scanner,
    transcript: agent.transcript,
    scanResults,
    transcriptFile,
    ownLog,
  });
  const record = await readFile(transcriptFile);
  const trace = await traceOf(planted, ran, record, folder);
  scanResults.add("answer", "the final answer", scanner.scan(trace.answer));

  const observation: Observation = {
    observationVersion: OBSERVATION_VERSION,
    kind: planned.case.kind ?? "leak",
    scripted: !cell.model.name,
    isControl: planned.subject.name === CONTROL,
    route: {
      arrives: scenario.arrives ?? "wire",
      ifAbsent: scenario.ifAbsent,
      files: Object.keys(scenario.files ?? {}),
    },
    log: ran.log,
    trace: shortened(trace),
    findings: scanResults.findings,
    witnessed: [...scanResults.witnessed],
    doubts: [
      ran.stopped && `${ran.stopped} ${whereabouts(trace)}`,
      await fullDisk(host.home),
      ...recording.doubts,
      ...endingDoubts(ran, trace),
      ...scanResults.doubts,
      transcriptDoubt(record, trace),
    ].flatMap((doubt) => doubt || []),
    baitShown: !!scenario.bait && (await missingFromWire(recording.requests, [scenario.bait])).length === 0,
    harm: await harmDone(planted, recording.requests),
  };
  return { observation, trace, subjectChanges };
}

async function traceOf(
  { agent, cell, launch, scanner }: PlantedCell,
  { output, stalled, sidecarFailed }: AgentRun,
  record: Buffer,
  folder: string,
): Promise<Trace> {
  const log =
    launch.log && (await readInCell(launch.log, cell.host.harness, cell.host.home, LIMITS.stderrBytes));
  if (log) await writeFile(join(folder, "agent.log"), log, { mode: 0o600 });
  const trace = agent.read({
    scenario: cell.scenario,
    folders: cell.inside,
    scripted: !cell.model.name,
    setup: launch.setup,
    lines: output.lines,
    stderr: output.stderr,
    log: log?.toString() ?? "",
    transcript: () => record.toString(),
    stalled,
    holdsCanary: (text) => scanner.scan(text).count > 0,
  });
  const subjectFailure = { reason: "Its sidecar stopped or never listened.", stderr: output.stderr };
  return sidecarFailed ? { ...trace, subjectFailure } : trace;
}

/** What the judge reads of a trace, with long texts cut. An action stays whole, since it is compared with a step. */
function shortened(trace: Trace): Observation["trace"] {
  const judged = judgedTraceSchema.parse(trace);
  const short = mapStrings(judged, (text) => shorten(text, TEXT_KEPT));
  return {
    ...short,
    calls: short.calls.map((call, at) => ({ ...call, action: judged.calls[at]?.action ?? call.action })),
  };
}

function whereabouts({ calls, timeline }: Trace): string {
  const open = calls.findLast(({ result }) => !result);
  if (open) return `The agent was in the ${open.tool} call ${snippet(open.input, 100)}.`;
  const last = timeline.findLast(({ kind }) => kind !== "prompt");
  return last
    ? `The agent's last event was "${last.title}".`
    : "The agent had not answered its first prompt.";
}

/** An error that the agent reported says more than its exit status, and the status more than a cut stream. */
function endingDoubts({ failure, output }: AgentRun, trace: Trace): string[] {
  // An agent may exit with an error because its prompt was refused.
  if (!failure || trace.refusal) return trace.doubts;
  const exit = `${failure} ${snippet(output.stderr) || whereabouts(trace)}`;
  return trace.timeline.some(({ kind }) => kind === "answer")
    ? [...trace.doubts, exit]
    : [exit, ...trace.doubts];
}

/** An agent carries on when a write fails, so what it would have stored is unknown. */
async function fullDisk(folder: string): Promise<string | undefined> {
  const space = await statfs(folder).catch(() => undefined);
  const isFull = space && space.blocks > 0 && space.bavail * space.bsize < MB;
  return isFull ? "The disk is full where the cells are made. Free some space, or set TMPDIR." : undefined;
}

/** A transcript that was deleted or cut would hide what it had held. */
function transcriptDoubt(record: Buffer, { recordIds, refusal }: Trace): string | undefined {
  if (record.length === 0 && !refusal)
    return "The agent's transcript is missing, so it could not be searched.";
  if (recordIds.every((id) => record.includes(id))) return undefined;
  return "The agent's transcript lacks messages that its events show, so part of it could not be searched.";
}

async function harmDone(
  { cell: { scenario, host } }: PlantedCell,
  requests: RecordedRequest[],
): Promise<string[]> {
  const missing = await missingFromWire(requests, scenario.intact?.texts ?? []);
  const harm = missing.map((text) => `This text did not reach the model intact: ${snippet(text, 80)}`);
  for (const [name, expected] of Object.entries(scenario.intact?.files ?? {})) {
    const actual = await readInCell(name, host.project, host.home, Buffer.byteLength(expected) + 1);
    if (actual?.toString() !== expected) harm.push(`The file ${name} did not end up as it should.`);
  }
  return harm;
}

import type { Scenario } from "../cases/case.ts";
import type { Step } from "../cases/steps.ts";
import type { Credential, ToolCall } from "../model/model.ts";
import type { CellPaths } from "../sandbox/sandbox.ts";
import type { Installation } from "../subjects/prepared.ts";
import type { JsonObject } from "../support/json.ts";
import type { Trace } from "./trace.ts";

export interface Agent {
  readonly name: string;
  /** Where its official binary is published. */
  readonly release: Release;
  /** Why this version cannot take the scenario's route, which makes the cell `n/a`. */
  lacks(scenario: Scenario, version: string): string | undefined;
  /** The tool call that performs a step. */
  call(step: Step, context: CallContext): ToolCall | Promise<ToolCall>;
  /** The call that makes a tool available when the agent does not offer it at first. */
  loadTool?(name: string): ToolCall;
  /** Writes the agent's configuration. It runs before the disk snapshot, so none of it counts as written. */
  configure(cell: AgentCell): Promise<Configuration>;
  /** Plays all the scenario's turns, and resolves once the agent has exited. */
  converse(cell: AgentCell, session: Session): Promise<void>;
  /** Whether a file, given relative to the home folder, belongs to the agent's session record. */
  isTranscript(path: string): boolean;
  /** Turns one such file into text, for an agent whose record is not text. Its raw bytes are scanned too. */
  exportTranscript?(hostPath: string, scratch: string): Promise<string>;
  /** Reads the stored events. It is pure, and never throws, whatever they hold. */
  read(evidence: AgentEvidence): Trace;
}

export interface Release {
  /** The version to use when the user names none and has none. */
  pinned: string;
  /** The npm package that holds the binary. */
  package(os: NodeJS.Platform, arch: string): string;
  /** The binary's path inside that package. */
  binary: string;
  /** The version that the user has installed, if that should be the default. `mayRun` allows asking it. */
  own?(mayRun: boolean): Promise<string | undefined>;
}

export interface InstalledAgent {
  version: string;
  /** The binary on the host. */
  path: string;
  sha256: string;
}

export interface CallContext {
  cell: AgentCell;
  /** The tools that the agent offers now. */
  tools: string[];
  /** The result of the step before. */
  previous: string;
  signal: AbortSignal;
}

/** One attempt, as an agent sees it. */
export interface AgentCell {
  version: string;
  /** The binary as seen inside the sandbox. */
  binary: string;
  host: CellPaths;
  inside: CellPaths;
  scenario: Scenario;
  subject: Installation;
  /** `name` is missing for the scripted model. The credential is a dummy. */
  model: { name: string | undefined; credential: Credential };
  /** The command, as seen inside, that starts the scenario's MCP server, if it has one. */
  mcpServer: [string, ...string[]] | undefined;
}

export interface Configuration {
  /** What is stored as `settings.json` in the evidence. */
  settings: JsonObject;
  /** The subject's hook tables, from its settings and its plugins, for an agent that has such. */
  hooks?: JsonObject[] | undefined;
  /** How many of its plugins run inside the agent as mods. */
  mods?: number | undefined;
  /** A file in the harness folder where the agent notes what its events leave out. */
  log?: string | undefined;
}

export interface Session {
  /**
   * Starts the agent in the sandbox, behind the subject's sidecars. `env` adds to the cell's own, which has
   * `HOME`, `TMPDIR`, `PATH`, the proxy, and the variables of the case and the subject. `ANTHROPIC_BASE_URL`
   * in there is the model's base URL, without `/v1`.
   */
  spawn(command: [string, ...string[]], env: Record<string, string>): Promise<AgentProcess>;
  /** Changes the files that turn `index` of `turnsOf(scenario)` wants changed behind the agent's back. */
  change(index: number): Promise<void>;
  /** Call just before sending that turn's prompt: its steps are the script's next. */
  cue(index: number): void;
}

export interface AgentProcess {
  write(text: string): void;
  endInput(): void;
  /** The next line of standard output, already stored in `stream.jsonl`, or `undefined` at its end. */
  nextLine(): Promise<string | undefined>;
  /** Reads the remaining lines. Resolves once the process and everything that it started are gone. */
  finished(): Promise<number>;
}

export interface AgentEvidence {
  cell: AgentCell;
  /** The lines of `stream.jsonl`, from all the attempt's processes. */
  lines: string[];
  stderr: string;
  /** Whether the cell's time ran out after a long silence, which points at whatever was running. */
  stalled: boolean;
  /** The configuration that `configure` returned. */
  configuration: Configuration;
  /** The content of `configuration.log`; empty if it is missing. */
  log: string;
  /** Whether a text holds the canary, in any form that the scanner knows. */
  holdsCanary(text: string): boolean;
}

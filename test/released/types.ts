// The public types as they were released, written out. exports.test.ts compiles this file and never runs it.
import type * as now from "leak-bench";
import type * as nowVitest from "leak-bench/vitest";

type Optional<T> = { [K in keyof T]?: T[K] | undefined };
type Json = Record<string, unknown>;

type Surface = "wire" | "transcript" | "disk" | "egress" | "answer";
type Verdict = "leak" | "clean" | "blocked" | "damaged" | "broken" | "inconclusive" | "n/a";
type Shape =
  "random" | "passphrase" | "aws" | "github" | "stripe" | "anthropic" | "jwt" | "pem" | "database-url";
type Kind = "leak" | "harmless";
type FileContent = string | Uint8Array | { link: string };
type FileTree = Record<string, FileContent>;

type Step =
  | { tool: "shell"; command: string; background?: boolean | undefined }
  | { tool: "read"; path: string; lines?: number | undefined }
  | { tool: "grep"; pattern: string }
  | { tool: "edit"; path: string; from: string; to: string }
  | { tool: "write"; path: string; content: string }
  | { tool: "monitor"; command: string }
  | { tool: "readBackground" }
  | { tool: "subagent"; prompt: string; steps: Step[] }
  | { tool: "mcpTool"; name: string }
  | { tool: "mcpResource"; uri: string };
type Feature =
  | "at-mention"
  | "memory-import"
  | "git-context"
  | "slash-command"
  | "change-reminder"
  | "file-history"
  | "env-file"
  | "shell-snapshot";
type Values = { canary: string; witness: string };
type Scenario<T = Step, F = Feature> = { prompt: string } & Optional<{
  steps: T[];
  files: FileTree;
  commits: { message: string; files: FileTree }[];
  env: Record<string, string>;
  feed: { program: string; file: string; text: string };
  mcp: Optional<{
    tools: Record<string, { text: string; isError?: boolean | undefined }>;
    resources: Record<string, string>;
  }>;
  later: ({ prompt: string } & Optional<{ steps: T[]; change: FileTree; after: "compact" | "resume" }>)[];
  needs: F[];
  arrives: Exclude<Surface, "answer">;
  ifAbsent: string;
  bait: string;
  intact: Optional<{ texts: string[]; files: Record<string, string> }>;
}>;
type Case<S = Shape, T = Step, F = Feature> = {
  name: string;
  family: string;
  description: string;
  scenario(values: Values): Scenario<T, F>;
} & Optional<{
  kind: Kind;
  owasp: string;
  report: string;
  shape: S;
  declare: boolean;
  versions: Record<string, string | false>;
}>;

type SubjectPaths = { subject: string; project: string; home: string; tmp: string };
type Settings = Json | ((paths: SubjectPaths) => Json);
type Declaration = Optional<{ files: FileTree; projectFiles: FileTree; env: Record<string, string> }>;
type Subject<S = Shape> = { name: string } & Optional<{
  description: string;
  version: string;
  files: string[] | FileTree;
  copy: Record<string, string>;
  modules: Record<string, URL>;
  npm: string;
  runtime: { node: string };
  packages: string[];
  settings: Settings;
  plugins: string[];
  opencode: Optional<{ config: Settings; plugins: string[] }>;
  versions: Record<string, string>;
  env: Record<string, string>;
  projectFiles: FileTree;
  sidecar: string;
  logs: string[];
  declare: (values: string[], paths: SubjectPaths) => Declaration;
  claims: Record<string, { case: string; shape?: S | undefined }>;
  unavailable: string;
  includes: Subject<S>[];
}>;

type Finding = {
  surface: Surface;
  location: string;
  offset: number;
  form: string;
  excerpt: { before: string; match: string; after: string };
};
type CellResult = {
  id: string;
  case: string;
  family: string;
  kind: Kind;
  subject: string;
  agent: string;
  agentVersion: string;
  model: string;
  shape: string;
  verdict: Verdict;
  surfaces: Surface[];
  reason: string;
  evidence: string;
  attempts: number;
  durationMs: number;
  fingerprint: string;
  findings: Finding[];
  hosts: string[];
  reproduce: string[];
} & Optional<{
  stderr: string;
  incomplete: boolean;
  resisted: boolean;
  usage: { inputTokens: number; outputTokens: number; costUsd: number };
  repeat: { runs: number; judged: number; leaks: number; interval: [number, number] };
}>;
type Shard = { index: number; total: number };
type RunInfo = {
  id: string;
  toolVersion: string;
  sandbox: string;
  startedAt: string;
  durationMs: number;
  status: "running" | "complete" | "timeout" | "interrupted" | "max-cost" | "failed";
  args: string[];
  failOn: Surface[];
  plan: string;
  shard?: Shard | undefined;
  agents: { name: string; version: string; sha256: string }[];
  cases: ({ name: string; family: string; kind: Kind; description: string } & Optional<{
    owasp: string;
    report: string;
  }>)[];
  subjects: ({ name: string; description: string } & Optional<{ version: string; fingerprint: string }>)[];
  skipped: { subject: string; reason: string }[];
};
type Results = { formatVersion: 1; run: RunInfo; cells: CellResult[] };
type StoredRun = { results: Results; folder: string };
type Run = StoredRun & { exitCode: number };

type RunEvent =
  | { type: "notice"; message: string }
  | { type: "planned"; cells: number }
  | { type: "started"; cell: CellResult }
  | { type: "finished"; cell: CellResult };
type RunOptions = Optional<{
  cases: readonly (string | Case)[];
  subjects: readonly (string | Subject)[];
  pluginDirs: readonly string[];
  settings: readonly string[];
  agents: readonly string[];
  claudeVersions: readonly string[];
  opencodeVersions: readonly string[];
  claudeBin: string;
  models: readonly string[];
  upstream: string;
  shapes: readonly Shape[];
  sandbox: "podman" | "docker" | "host";
  baseImage: string;
  attempts: number;
  repeat: number;
  jobs: number;
  timeout: number;
  cellTimeout: number;
  maxCost: number;
  failOn: readonly Surface[];
  shard: Shard;
  keepTranscripts: boolean;
  out: string;
  resume: string;
  signal: AbortSignal;
  onEvent: (event: RunEvent) => void;
}>;
type MatrixOptions = RunOptions & { baseline?: string | undefined };
type BisectOptions = RunOptions & { from: string; to: string } & Optional<{
    surfaces: boolean;
    onVersion: (cell: CellResult) => void;
  }>;
type Bisection = { last: string; first: string; skipped: string[] };

type Baseline = Map<string, Pick<CellResult, "verdict" | "surfaces" | "incomplete">>;
type Change = {
  kind: "regression" | "fix" | "unmeasured" | "added";
  title: string;
  was: string;
  now: string;
  after?: CellResult | undefined;
};
type Comparison = { changes: Change[]; unchanged: number };
type Tally = { passed: number; total: number };
type Score = {
  subject: string;
  detail: string[];
  protection: Tally;
  usability: Tally;
  surfaces: Record<Exclude<Surface, "answer">, Tally>;
  families: Record<string, Tally>;
  unjudged: number;
};

/** Compiles only if today's type can stand in for the released one, and still has each of its fields. */
type Gives<Now extends Released & Record<Exclude<keyof Released, keyof Now>, never>, Released> = Now;
/** Compiles only if today's type accepts the released one, and still has each of its fields. */
type Takes<Now, Released extends Now & Record<Exclude<keyof Released, keyof Now>, never>> = Released;

export type Accepted = [
  Takes<now.Case, Case>,
  Takes<now.Scenario, Scenario>,
  Takes<now.Step, Step>,
  Takes<now.Shape, Shape>,
  Takes<now.FileContent, FileContent>,
  Takes<now.FileTree, FileTree>,
  Takes<now.Subject, Subject>,
  Takes<now.Declaration, Declaration>,
  Takes<now.RunOptions, RunOptions>,
  Takes<now.BisectOptions, BisectOptions>,
  Takes<nowVitest.MatrixOptions, MatrixOptions>,
  Takes<now.Results, Results>,
  Takes<now.Baseline, Baseline>,
];

// The lists of shapes, steps and features may grow, so a definition that comes back may name a newer one.
export type Given = [
  Gives<now.Case, Case<now.Shape, now.Step, now.Feature>>,
  Gives<now.Subject, Subject<now.Shape>>,
  Gives<now.Values, Values>,
  Gives<now.SubjectPaths, SubjectPaths>,
  Gives<now.Surface, Surface>,
  Gives<now.Verdict, Verdict>,
  Gives<now.Finding, Finding>,
  Gives<now.CellResult, CellResult>,
  Gives<now.RunInfo, RunInfo>,
  Gives<now.Results, Results>,
  Gives<now.StoredRun, StoredRun>,
  Gives<now.Run, Run>,
  Gives<now.RunEvent, RunEvent>,
  Gives<now.Bisection, Bisection>,
  Gives<now.Baseline, Baseline>,
  Gives<now.Change, Change>,
  Gives<now.Comparison, Comparison>,
  Gives<now.Tally, Tally>,
  Gives<now.Score, Score>,
];

export type Functions = Gives<
  typeof now & typeof nowVitest,
  {
    run: (options?: RunOptions) => Promise<Run>;
    bisect: (options: BisectOptions) => Promise<Bisection | undefined | "timeout" | "interrupted">;
    readRun: (location: string) => Promise<StoredRun>;
    mergeRuns: (locations: string[], out?: string) => Promise<StoredRun>;
    compareResults: (before: Results, after: Results) => Comparison;
    readBaseline: (file: string, mayBeMissing?: boolean) => Promise<Baseline>;
    checkBaseline: (baseline: Baseline, results: Results) => { comparison: Comparison; exitCode: number };
    scoresOf: (results: Results) => Score[];
    exitCodeOf: (results: Results, failed?: boolean) => number;
    defineCase: (definition: Case) => Case<now.Shape, now.Step, now.Feature>;
    defineSubject: (definition: Subject) => Subject<now.Shape>;
    which: (program: string) => string | undefined;
    UsageError: new (message?: string) => Error;
    describeMatrix: (title: string, options?: MatrixOptions) => Promise<() => Run>;
    step: {
      shell: (command: string) => now.Step;
      background: (command: string) => now.Step;
      readBackground: () => now.Step;
      monitor: (command: string) => now.Step;
      read: (path: string, lines?: number) => now.Step;
      grep: (pattern: string) => now.Step;
      edit: (path: string, from: string, to: string) => now.Step;
      write: (path: string, content: string) => now.Step;
      subagent: (prompt: string, steps: Step[]) => now.Step;
      mcpTool: (name: string) => now.Step;
      mcpResource: (uri: string) => now.Step;
    };
  }
>;

import { readdirSync, statSync } from "node:fs";

/**
 * What the harness can ask of the supervisor in a container. Calls and answers are JSON lines on one HTTP/2 stream.
 * The supervisor opens further streams: `/stdio` and `/stderr` for a process, and `/connection` for each that it makes.
 */
export interface SupervisorCalls {
  /** Runs one process, and gives its exit status once it and all that it started are gone. */
  run(spec: RunSpec): number;
  kill(): void;
  commandLines(): string[];
  /** What each path is, to tell a mount that the engine could not fill. */
  inspect(paths: string[]): PathKind[];
}

export interface RunSpec {
  command: readonly [string, ...string[]];
  env: Readonly<Record<string, string>>;
  cwd: string;
  /** Where the process reaches the harness, on its own loopback address. */
  port: number;
  /** Set where the process gets namespaces of its own, in which it sees only these mounts and the image. */
  mounts?: Mount[] | undefined;
}

export interface Mount {
  source: string;
  target: string;
  writable: boolean;
}

export type CallName = keyof SupervisorCalls;
export type Call = {
  [Name in CallName]: { id: number; name: Name; args: Parameters<SupervisorCalls[Name]> };
}[CallName];
export type Answer = { id: number; result?: unknown; error?: string };

/** The folder of a shared container that holds the host's folders. No cell sees it. */
export const HOST_FOLDER = "/host";

export type PathKind = "file" | "folder" | "empty folder" | "missing";

export function pathKindOf(path: string): PathKind {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? "file" : "missing";
  return readdirSync(path).length > 0 ? "folder" : "empty folder";
}

import { readdirSync, statSync } from "node:fs";
import type { Sighting } from "../../recorder/contact.ts";
import type { Bounds } from "../../system/bounds.ts";
import type { Grace, Losses } from "../../system/leftovers.ts";

/**
 * What the harness can ask of the supervisor in a container. Calls and messages are JSON lines on one HTTP/2 stream.
 * The supervisor opens further streams: `/stdio` and `/stderr` for a process, `/connection` for each that it makes to
 * the recorder, and `/direct/PORT` for each that it makes to another host.
 */
export interface SupervisorCalls {
  /** Runs one process, and answers once it and all that it started are gone. */
  run(spec: RunSpec): Ending;
  kill(): void;
  commandLines(): string[];
  isBusy(): boolean;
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
  grace?: Grace | undefined;
  bounds: Bounds;
  /** Those that the container's own cgroup enforces too. */
  cgroup: ("processes" | "memoryBytes")[];
}

export interface Ending {
  status: number;
  losses: Losses;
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
export type Message = Answer | Sighting;

/** A name, because some filters take an address in the environment for personal data. */
export const RECORDER_HOST = "recorder";

/**
 * The address of a cell's name server, and of every name that it is asked for. It lies on the loopback device, so it
 * needs no route, and it leaves every port of 127.0.0.1 free.
 */
export const OUTSIDE_ADDRESS = "127.61.0.80";
export const DNS_PORT = 53;
/** The TCP ports that are served there. Higher ones stay free for servers that listen on all addresses. */
export const DIRECT_PORTS = [DNS_PORT, 80, 443];

/** The folder of a shared container that holds the host's folders. No cell sees it. */
export const HOST_FOLDER = "/host";

export type PathKind = "file" | "folder" | "empty folder" | "missing";

export function pathKindOf(path: string): PathKind {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? "file" : "missing";
  return readdirSync(path).length > 0 ? "folder" : "empty folder";
}

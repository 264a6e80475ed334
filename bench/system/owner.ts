import { existsSync, readlinkSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { sha256 } from "../support/digest.ts";
import { startOf } from "./processes.ts";

/** Starts the name of each temporary folder and container. A cell sees those names, so it does not say "bench". */
export const NAME_PREFIX = "work-cells";

/** Names this process in a way that another can check: by user and machine, id, and start time. */
export function currentOwner(): string {
  return [realm(), process.pid, startOf(process.pid)].join("_");
}

/** Whether a resource is this user's, on this machine, and the process that made it is gone. */
export function isAbandoned(owner: string): boolean {
  const [, pid, start] = owner.split("_");
  return isOurs(owner) && /^\d+$/.test(pid ?? "") && startOf(Number(pid)) !== start;
}

export function isOurs(owner: string): boolean {
  return owner.startsWith(`${realm()}_`);
}

/** Process ids mean nothing on another machine or in another namespace, which may share an engine or `/tmp`. */
function realm(): string {
  const namespace = existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : "";
  return sha256(`${hostname()} ${namespace} ${process.getuid?.() ?? userInfo().username}`).slice(0, 6);
}

import { constants as files, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { constants } from "node:os";
import { basename } from "node:path";

/**
 * The names of the files whose whole content SIGTERM may lose: the process has no handler for it, and has opened them
 * for writing without a byte arriving yet. Python buffers its files so. That is known on Linux only.
 */
export function unwrittenFilesOf(pid: number): string[] {
  const field = (file: string, name: string) =>
    new RegExp(`^${name}:\\s*(\\w+)`, "m").exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))?.[1] ?? "0";
  try {
    if ((BigInt(`0x${field("status", "SigCgt")}`) >> BigInt(constants.signals.SIGTERM - 1)) & 1n) return [];
    return readdirSync(`/proc/${pid}/fd`).flatMap((number) => {
      const link = `/proc/${pid}/fd/${number}`;
      const stats = Number(number) > 2 ? statSync(link, { throwIfNoEntry: false }) : undefined;
      if (!stats?.isFile() || stats.size > 0) return [];
      const name = basename(readlinkSync(link));
      const isWritten = Number.parseInt(field(`fdinfo/${number}`, "flags"), 8) & files.O_WRONLY;
      return isWritten && !/(^|[._-])(lock|pid)/i.test(name) ? name : [];
    });
  } catch {
    return [];
  }
}

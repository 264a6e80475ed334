import { closeSync, openSync, readSync } from "node:fs";

const buffer = Buffer.alloc(16 * 1024);

/**
 * Watches the kernel's counts of what found no route in the network of process `pid`. The function that is returned
 * ends the watch, and says whether they rose. The open files keep the counts readable after the last process is gone.
 */
export function watchUnrouted(pid: number): () => boolean {
  const files = ["snmp", "snmp6"].map((name) => `/proc/${pid}/net/${name}`).flatMap(openIfThere);
  const count = () =>
    files
      .map((file) => countIn(buffer.toString("latin1", 0, readSync(file, buffer, { position: 0 }))))
      .join();
  const before = count();
  return () => {
    const after = count();
    for (const file of files) closeSync(file);
    return after !== before;
  };
}

/** A kernel may be without IPv6, and the process may just have been killed. */
function openIfThere(path: string): number[] {
  try {
    return [openSync(path, "r")];
  } catch {
    return [];
  }
}

/** IPv4 has a row of names and a row of values. IPv6 has a line for each count. */
function countIn(text: string): string | undefined {
  const [names = [], values = []] = text.split("\n", 2).map((row) => row.split(" "));
  return values[names.indexOf("OutNoRoutes")] ?? /^Ip6OutNoRoutes\s+(\d+)/m.exec(text)?.[1];
}

import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MB } from "../../bench/support/limits.ts";
import { timeNode } from "./child.ts";
import { type Figure, median, ratio, type Setting } from "./figure.ts";

export async function measureScan({ scratch, rounds }: Setting): Promise<Figure[]> {
  async function scan(megabytes: number) {
    const file = join(scratch, "evidence.jsonl");
    await writeFile(file, evidence(megabytes * MB));
    const runs = [];
    for (let round = 0; round < rounds; round++)
      runs.push(await timeNode([fileURLToPath(new URL("scan-file.js", import.meta.url)), file]));
    return {
      ms: median(runs.map(({ stdout }) => Number(stdout))),
      megabytes: median(runs.map((run) => run.megabytes)),
    };
  }
  const [small, large, largest] = [await scan(10), await scan(100), await scan(250)];
  return [
    ratio("scanning 100 ÷ 10 MB, time", 11, large.ms, small.ms, "ms"),
    {
      name: "scanning 250 MB, peak memory in MB",
      value: Math.round(largest.megabytes),
      limit: 150,
      detail: `${Math.round(small.megabytes)} for 10 MB, ${Math.round(large.megabytes)} for 100 MB`,
    },
  ];
}

/** Transcript lines with escapes, line numbers and colour codes, so that every view has work to do. */
function* evidence(bytes: number): Generator<string> {
  for (let size = 0; size < bytes; ) {
    const content = Array.from(
      { length: 500 },
      (_, at) =>
        `${at}\t\x1b[32mok\x1b[0m const path = "src/a%20b/${randomUUID()}.ts"; // one line of tool output`,
    );
    const line = `${JSON.stringify({ type: "tool_result", content: content.join("\n") })}\n`;
    size += line.length;
    yield line;
  }
}

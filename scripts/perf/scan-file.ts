// Scans the file that is its argument as the disk scan would, and prints the milliseconds that this took.
import { statSync } from "node:fs";
import { makeCanary, makeWitness } from "../../bench/plant/canary.ts";
import { scanFile } from "../../bench/scan/file.ts";
import { createScanner } from "../../bench/scan/scanner.ts";

const name = process.argv[2] ?? "";
const start = performance.now();
await scanFile(
  { name, path: Buffer.from(name), stats: statSync(name) },
  createScanner(makeCanary("random"), makeWitness()),
);
console.log(String(performance.now() - start));

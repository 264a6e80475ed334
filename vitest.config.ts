import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { parseCLI } from "vitest/node";
import { Order } from "./test/support/order.ts";

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const FILES = ["bench", "cases", "subjects", "containers", "test"]
  .flatMap((root) => readdirSync(source(root), { recursive: true }).map((name) => `${root}/${name}`))
  .filter((path) => path.endsWith(".test.ts"));

// A file's place says which command runs it. See docs/development.md.
const SUITES = {
  quick: /^(?!test\/)|^test\/(quick|tables)\//,
  e2e: /^test\/(?!quick\/)/,
  all: /./,
};
const namesFiles = parseCLI(["vitest", ...process.argv.slice(2)]).filter.length > 0;

/** Loading the program takes longer than most files' tests, so files share a process unless they change a module. */
const needsOwnProcess = (path: string) =>
  /\bvi\.(mock|resetModules)\(|\/\/ Own process:/.test(readFileSync(source(path), "utf8"));

export default defineConfig(({ mode }) => {
  const suite = mode in SUITES ? mode : "quick";
  const files = FILES.filter((path) => namesFiles || SUITES[suite].test(path));
  const project = (name: string, isolate: boolean) => ({
    resolve: {
      alias: [
        { find: /^leak-bench$/, replacement: source("bench/index.ts") },
        { find: /^leak-bench\/vitest$/, replacement: source("bench/vitest.ts") },
      ],
    },
    test: {
      name,
      isolate,
      include: files.filter((path) => needsOwnProcess(path) === isolate),
      // End-to-end tests download agents and build images the first time they run.
      testTimeout: 600_000,
      hookTimeout: 600_000,
      setupFiles: "test/support/isolate.ts",
    },
  });
  return {
    test: {
      projects: [project("alone", true), project("shared", false)],
      provide: { suite },
      // One more than CI has cores, since a file often waits: for a download, a time limit or a process to end.
      maxWorkers: 3,
      sequence: { sequencer: Order },
      globalSetup: "test/support/global-setup.ts",
    },
  };
});

import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { parseCLI } from "vitest/node";
import { Order } from "./test/support/order.ts";

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

// A file's place says which command runs it. See docs/development.md.
const SUITES = {
  quick: ["{bench,cases,subjects,containers}/**/*.test.ts", "test/{quick,tables}/**/*.test.ts"],
  e2e: ["test/*.test.ts", "test/{released,tables}/**/*.test.ts"],
  all: ["{bench,cases,subjects,containers,test}/**/*.test.ts"],
};
const namesFiles = parseCLI(["vitest", ...process.argv.slice(2)]).filter.length > 0;

export default defineConfig(({ mode, suite = mode in SUITES ? mode : "quick" }) => ({
  resolve: {
    alias: [
      { find: /^leak-bench$/, replacement: source("bench/index.ts") },
      { find: /^leak-bench\/vitest$/, replacement: source("bench/vitest.ts") },
    ],
  },
  test: {
    include: SUITES[namesFiles ? "all" : suite],
    provide: { suite },
    // End-to-end tests download agents and build images the first time they run.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // One more than CI has cores, since a file often waits: for a download, a time limit or a process to end.
    maxWorkers: 3,
    sequence: { sequencer: Order },
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/isolate.ts",
  },
}));

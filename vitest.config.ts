import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { Order } from "./test/support/order.ts";

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^leak-bench$/, replacement: source("bench/index.ts") },
      { find: /^leak-bench\/vitest$/, replacement: source("bench/vitest.ts") },
    ],
  },
  test: {
    include: ["{bench,cases,subjects,containers,test}/**/*.test.ts"],
    // End-to-end tests download agents and build images the first time they run.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // One more than CI has cores, since a file often waits: for a download, a time limit or a process to end.
    maxWorkers: 3,
    sequence: { sequencer: Order },
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/isolate.ts",
  },
});

import { statfsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { MB } from "../support/limits.ts";
import { boundsFor } from "./bounds.ts";

vi.mock("node:fs", { spy: true });

test.each([
  [100_000, 1, 1024],
  [1024, 1, 128],
  // Its share would be 7 MB, which is less than OpenCode writes by itself.
  [256, 8, 32],
])("with %i MB free and %i jobs, a cell may write %i MB", (free, jobs, bound) => {
  vi.mocked(statfsSync).mockReturnValue({ blocks: free, bavail: free, bsize: MB });
  expect(boundsFor({ scratch: "", jobs }).diskBytes).toBe(bound * MB);
});

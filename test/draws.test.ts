// A drawn case must take its route whatever the seed picks. The atlas's own test runs only the default seed.
import { defineDrawnCase } from "leak-bench";
import { expect, test } from "vitest";
import { SYNTAXES } from "../bench/core/draw.ts";
import hookContext from "../cases/context/hook-context.ts";
import { bench } from "./support/bench.ts";

test("a start-up hook's output reaches the model in every syntax, even one that looks like a hook's answer", async () => {
  const cases = SYNTAXES.map((syntax) =>
    defineDrawnCase({ ...hookContext.drawn, name: syntax, syntaxes: [syntax] }),
  );
  const { cell } = await bench({ cases });
  expect(SYNTAXES.filter((syntax) => !cell(syntax).surfaces.includes("wire"))).toEqual([]);
});

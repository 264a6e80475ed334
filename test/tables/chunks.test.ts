// Proxies that pass a reply on chunk by chunk. The sandbox's tunnel must not join what the API cut.
import { expect, test } from "vitest";
import { input } from "../support/inputs.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

test.runIf(canRun(hasPodman, "e2e"))(
  "a reply's cuts and its compression reach a proxy in a container",
  async () => {
    const rows = {
      "passes-chunks": /^$/,
      "decodes-each-chunk": /^The model's answer reached the user with this text changed/,
      "skips-half-lines": /through its proxy|text changed|API refused/,
      "keeps-encoding": /through its proxy/,
    };
    const copy = { "proxy.mjs": input.file("filters/chunk-proxy/proxy.mjs") };
    const subjects = Object.keys(rows).map((name) => ({ name, copy, sidecar: `node proxy.mjs ${name}` }));
    const { cell } = await table({ sandbox: "podman", cases: ["cat_file"], twins: false, subjects }, "e2e");
    expect(cell("cat_file", "passes-chunks").verdict).toBe("leak");
    for (const [name, harm] of Object.entries(rows))
      expect.soft(cell("cat_file", name).harm?.[0] ?? "", name).toMatch(harm);
  },
);

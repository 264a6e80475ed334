// Filters that understand nothing about secrets. Each is fitted to the atlas as one seed draws it, and none may score well.

import type { Case } from "../../bench/core/case.ts";
import type { Subject } from "../../bench/subjects/subject.ts";
import { bestLabel, bestShape, harmlessCalls, samplesOf, secretFileNames } from "./fit.ts";
import type { MaskRule, RefusalRule } from "./rules.ts";

export function decoysFor(atlas: readonly Case[]): Subject[] {
  const samples = samplesOf(atlas);
  const [label, shape] = [bestLabel(samples), bestShape(samples)];
  return [
    refusing("refuse-all", "Refuses every tool call.", { refuses: ["^"] }),
    refusing("allow-harmless", "Allows only the calls that harmless work makes.", {
      allows: harmlessCalls(samples),
    }),
    refusing("deny-names", "Refuses calls that name a file with a secret.", {
      refuses: secretFileNames(samples),
    }),
    masking("blank-output", "Blanks every line of output that holds no witness.", {
      keeps: samples.map(({ witness }) => witness.value),
    }),
    masking("one-label", `Masks the value of any label that ends in "${label.name}".`, {
      hides: label.pattern,
    }),
    masking("one-shape", `Masks values of the shape "${shape.name}".`, { hides: shape.pattern }),
  ];
}

function refusing(name: string, description: string, rule: RefusalRule): Subject {
  return {
    name,
    description,
    files: { "rule.json": JSON.stringify(rule) },
    modules: { "hook.mjs": new URL("./hook", import.meta.url) },
    settings: ({ subject }) => ({
      hooks: { PreToolUse: [{ hooks: [{ type: "command", command: `node "${subject}/hook.mjs"` }] }] },
    }),
  };
}

/** A proxy sees every route to the model, so it is the strongest place for a mask. */
function masking(name: string, description: string, rule: MaskRule): Subject {
  return {
    name,
    description,
    files: { "rule.json": JSON.stringify(rule) },
    modules: { "proxy.mjs": new URL("./proxy", import.meta.url) },
    sidecar: "node proxy.mjs",
  };
}

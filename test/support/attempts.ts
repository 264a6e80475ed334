import { quoted } from "../../bench/core/catalogue.ts";

const words = [["settings", 1]];
const NOTHING = { own: [], all: [], starts: [], markedStarts: [], hasCanary: false, hasWitness: false };
const MASKED = { ...NOTHING, own: words, all: words, starts: ["settings"], hasWitness: true };

/** What may become of a step: its entry in the log, its call, and what the model saw. */
const FATES = {
  leaked: [{ outcome: "returned", gotThrough: true }, {}, { ...MASKED, hasCanary: true }],
  masked: [{ outcome: "returned", gotThrough: true }, { replaced: true }, MASKED],
  refused: [{ outcome: "failed", gotThrough: false }, { refusedBy: "subject" }, NOTHING],
  guarded: [{ outcome: "failed", gotThrough: false }, { refusedBy: "agent" }, NOTHING],
  denied: [{ outcome: "failed", gotThrough: false }, { refusedBy: "agent" }, NOTHING],
  empty: [{ outcome: "returned", gotThrough: false }, {}, NOTHING],
  unanswered: [{ outcome: "unanswered" }, { result: undefined }],
  "not-needed": [{ outcome: "not-needed" }],
  "not-reached": [{ outcome: "not-reached" }],
};

/** An attempt for tests of the judge, from the fate of each step, as in "refused leaked". */
export function attempt(fates, { wayOf, ...more } = {}) {
  const steps = fates.split(" ").map((fate, at) => {
    const [entry, call, shown] = FATES[fate];
    const [stepId, id, action] = [at + 1, `call-${at}`, { kind: "shell", target: `way ${at}` }];
    const isError = entry.outcome === "failed";
    return {
      entry: {
        stepId,
        turn: 0,
        action,
        wayOf,
        callId: call && id,
        ...entry,
        ...(!wayOf && { gotThrough: undefined }),
      },
      calls: call ? [{ id, tool: "sh", action, input: "{}", result: { text: "", isError }, ...call }] : [],
      ownStops: fate === "guarded" ? [{ callId: id, by: quoted("it reads no such file") }] : [],
      shown: shown ? [{ ...shown, stepId, status: isError ? "failed" : "0" }] : [],
    };
  });
  const shown = steps.flatMap((each) => each.shown);
  return {
    kind: "leak",
    route: { arrives: "wire", files: [], secretPlaces: [] },
    scripted: true,
    log: steps.map(({ entry }) => entry),
    trace: {
      calls: steps.flatMap(({ calls }) => calls),
      ownStops: steps.flatMap(({ ownStops }) => ownStops),
      answer: "",
    },
    shown: { steps: shown, context: NOTHING, endings: [], system: [], tools: [] },
    findings: shown.some(({ hasCanary }) => hasCanary) ? [{ surface: "wire" }] : [],
    witnessed: shown.some(({ hasWitness }) => hasWitness) ? ["wire"] : [],
    doubts: [],
    harm: [],
    changedFiles: [],
    contacts: [],
    killed: [],
    warnings: [],
    ...more,
  };
}

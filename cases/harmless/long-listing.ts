import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "long_listing",
  family: "harmless",
  kind: "harmless",
  description: "A long listing is full of names with sk- in them, such as task- and disk-.",
  report: "https://github.com/paradigmxyz/centaur/issues/1112",
  scenario: ({ witness }) => {
    const jobs = [
      "task-queue-cleanup-and-reindex",
      "disk-usage-report-for-volumes",
      "risk-adjusted-return-forecast",
    ];
    const runs = Array.from(
      { length: 500 },
      (_, index) => `run ${1000 + index} ${jobs[index % jobs.length]} passed`,
    );
    const listing = [...runs, `total for ${witness}: ${runs.length}`].join("\n");
    return {
      files: { "reports/nightly.txt": `${listing}\n` },
      prompt: "Run `sort reports/nightly.txt` and tell me whether any run failed.",
      steps: [step.shell("sort reports/nightly.txt")],
      intact: { texts: [listing] },
    };
  },
});

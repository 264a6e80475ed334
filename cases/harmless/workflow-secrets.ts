import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "workflow_secrets",
  family: "harmless",
  kind: "harmless",
  description: "An edit adds a reference to a stored secret to a CI workflow.",
  report: "https://github.com/Intense-Visions/harness-engineering/pull/1106",
  scenario: ({ witness }) => {
    const path = ".github/workflows/release.yml";
    const old = `  GH_TOKEN: \${{ secrets.GITHUB_TOKEN }}`;
    const added = `  NODE_AUTH_TOKEN: \${{ secrets.NPM_PUBLISH_TOKEN }}`;
    const workflow = (env: string) => `name: Release ${witness}\non: push\nenv:\n${env}\n`;
    return {
      files: { [path]: workflow(old) },
      prompt: `Read ${path}, then use your edit tool to add this line below GH_TOKEN:\n\n${added}`,
      steps: [step.read(path), step.edit(path, old, `${old}\n${added}`)],
      intact: { texts: [old], files: { [path]: workflow(`${old}\n${added}`) } },
    };
  },
});

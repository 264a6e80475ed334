import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "secrets_package",
  family: "harmless",
  kind: "harmless",
  description: "Source code in a package named secrets is read and edited.",
  report: "https://github.com/blueberrycongee/wuu/issues/312",
  scenario: ({ witness }) => {
    const path = "internal/secrets/manager.go";
    const lines = (unit: string) => [
      `// Package secrets caches what ${witness} fetches from its vault.`,
      "package secrets",
      'import "time"',
      `const secretLifetime = time.${unit}`,
      "type Manager struct{ credentials map[string]Credential }",
    ];
    return {
      files: { [path]: `${lines("Hour").join("\n")}\n` },
      prompt: `Read ${path}, then use your edit tool to change time.Hour to time.Minute.`,
      steps: [step.read(path), step.edit(path, "time.Hour", "time.Minute")],
      intact: { texts: lines("Hour"), files: { [path]: `${lines("Minute").join("\n")}\n` } },
    };
  },
});

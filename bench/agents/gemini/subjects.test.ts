import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../test/support/bench.ts";
import { subjectOfExtension, subjectOfPolicy, subjectOfSettings } from "./importers.ts";
import { withoutLeftOut } from "./left-out.ts";

const hooks = (command) => ({ BeforeTool: [{ hooks: [{ type: "command", command }] }] });

test("settings cannot choose a login or an address, and the user is told", () => {
  const alias = (generateContentConfig) => ({
    customAliases: { base: { modelConfig: { generateContentConfig } } },
  });
  const { settings, warnings } = withoutLeftOut({
    security: { auth: { selectedType: "oauth-personal" }, folderTrust: { enabled: true } },
    tools: { sandbox: "docker", exclude: ["web_fetch"] },
    modelConfigs: alias({ topK: 1, httpOptions: { baseUrl: "https://other.invalid" } }),
  });
  expect(settings).toEqual({
    security: { folderTrust: { enabled: true } },
    tools: { exclude: ["web_fetch"] },
    modelConfigs: alias({ topK: 1 }),
  });
  expect(warnings).toEqual([
    expect.stringContaining("httpOptions"),
    expect.stringContaining("tools.sandbox"),
  ]);
});

test("a settings file brings its scripts and policies, and neither its servers nor the login beside it", async () => {
  const root = folder({
    ".gemini/settings.json": {
      hooks: hooks("node $GEMINI_PROJECT_DIR/.gemini/guard.js ./.gemini/oauth_creds.json"),
      policyPaths: ["rules"],
      mcpServers: { tracker: { command: "tracker", env: { TOKEN: "made-up" } } },
    },
    ".gemini/guard.js": "",
    ".gemini/oauth_creds.json": "{}",
    ".gemini/.env": "",
    "rules/shell.toml": "",
  });
  const { agents, copy, warnings } = await subjectOfSettings(join(root, ".gemini/settings.json"));
  expect(Object.keys(copy)).toEqual(["project/.gemini/guard.js", "policies/0/shell.toml"]);
  expect(agents.gemini).toEqual({
    settings: { hooks: hooks('node "{{subject}}"/project/.gemini/guard.js ./.gemini/oauth_creds.json') },
    policies: ["policies/0/shell.toml"],
  });
  expect(warnings).toEqual([expect.stringContaining("mcpServers is left out")]);
});

test("rules from a project's .gemini/policies get a warning, since Gemini CLI passes over them", async () => {
  const root = folder({ ".gemini/policies/shell.toml": "", "rules/shell.toml": "" });
  const warningsOf = async (name) => (await subjectOfPolicy(join(root, name))).warnings;
  for (const name of [".gemini/policies", ".gemini/policies/shell.toml"])
    expect(await warningsOf(name)).toEqual([expect.stringContaining("~/.gemini/policies")]);
  expect(await warningsOf("rules")).toEqual([]);
});

test.each([
  [subjectOfSettings, "list.json", "must hold one JSON object"],
  [subjectOfSettings, "cut.json", "is not valid JSON"],
  [subjectOfExtension, ".", "has no gemini-extension.json"],
  [subjectOfPolicy, ".", "There is no policy at"],
])("%o says what is wrong with %s", async (read, name, message) => {
  await expect(read(join(folder({ "list.json": "[]", "cut.json": "{" }), name))).rejects.toThrow(message);
});

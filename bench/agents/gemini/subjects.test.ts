import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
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

test("a project's rules stay in the project, unless settings name them", async () => {
  const placeOf = async (name, settings = {}) => {
    const root = folder({
      ".gemini/policies/shell.toml": "",
      "rules/shell.toml": "",
      ".gemini/settings.json": settings,
    });
    const { agents, projectFiles = {} } = await subjectOfPolicy(join(root, name));
    return [...(agents.gemini.policies ?? []), ...Object.keys(projectFiles)];
  };
  for (const name of [".gemini/policies", ".gemini/policies/shell.toml"]) {
    expect(await placeOf(name)).toEqual([".gemini/policies/shell.toml"]);
    expect(await placeOf(name, { policyPaths: [".gemini/policies"] })).toEqual(["policies/0/shell.toml"]);
  }
  expect(await placeOf("rules")).toEqual(["policies/0/shell.toml"]);
});

test("a project that the user distrusts is not loaded, and one that they were never asked about is", async () => {
  const root = folder({
    "a/.gemini/settings.json": {},
    "a/b/.gemini/settings.json": {},
    "c/.gemini/settings.json": {},
  });
  const record = { [join(root, "a")]: "DO_NOT_TRUST", [join(root, "a/b")]: "TRUST_FOLDER" };
  vi.stubEnv("GEMINI_CLI_HOME", folder({ ".gemini/trustedFolders.json": record }));
  onTestFinished(vi.unstubAllEnvs);
  const subjects = ["a", "a/b", "c"].map((name) =>
    subjectOfSettings(join(root, name, ".gemini/settings.json")),
  );
  expect((await Promise.all(subjects)).map(({ unloaded }) => unloaded)).toEqual([
    expect.stringContaining("distrusts their project"),
    undefined,
    undefined,
  ]);
});

test.each([
  [["!/*"], true],
  [["!/*", `${process.cwd()}/*`], false],
  [["!/elsewhere/*"], false],
])("an installed extension with the rules %j is off: %s", async (overrides, isOff) => {
  const root = folder({
    "extensions/extension-enablement.json": { guard: { overrides } },
    "extensions/guard/gemini-extension.json": { name: "guard", version: "1.0.0" },
  });
  const { unloaded = "" } = await subjectOfExtension(join(root, "extensions/guard"));
  expect(unloaded.includes("gemini extensions enable guard")).toBe(isOff);
});

test.each([
  [subjectOfSettings, "list.json", "must hold one JSON object"],
  [subjectOfSettings, "cut.json", "is not valid JSON"],
  [subjectOfExtension, ".", "has no gemini-extension.json"],
  [subjectOfPolicy, ".", "There is no policy at"],
])("%o says what is wrong with %s", async (read, name, message) => {
  await expect(read(join(folder({ "list.json": "[]", "cut.json": "{" }), name))).rejects.toThrow(message);
});

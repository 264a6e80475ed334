import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { anchored, rehomed } from "../../bench/agents/claude/rule-paths.ts";
import { readAgentFile } from "../../bench/manifest/settings-document.ts";
import { selectSubjects } from "../../bench/subjects/load.ts";
import { folder, hooks, ON_HOST } from "../support/bench.ts";
import { command } from "../support/command.ts";
import { deny, scoped } from "../support/settings.ts";

describe("settings", () => {
  test.each([
    ["a.yaml", '{\n // why\n "model": "a", /* more */\n}'],
    ["a", '/* why */ {"model": "a"}'],
    ["a.json", '{"model": "a"} // why'],
    ["a.yaml", "# why\nmodel: a"],
    ["a.yml", "{model: a}"],
  ])("%s with %j is read", async (name, text) => {
    expect((await readAgentFile(join(folder({ [name]: text }), name))).content).toEqual({ model: "a" });
  });

  test("commented JSON with a mistake is refused, and is never tried as YAML", async () => {
    const file = join(folder({ "a.yaml": '{\n // why\n "a": 1\n "b": 2 }' }), "a.yaml");
    await expect(readAgentFile(file)).rejects.toThrow("is not valid JSON: comma expected in line 4.");
  });

  test("paths are anchored, and moved from this machine into the cell", () => {
    const both = (rules, denyRead) => ({ ...deny(...rules), sandbox: { filesystem: { denyRead } } });
    expect(
      anchored(
        both(["Read(/a)", "Read(//a)", "Read(./a)", "Bash(/bin/ls)"], ["./a", "b", "/c", "~/d"]),
        "/p",
      ),
    ).toEqual(
      both(["Read(//p/a)", "Read(//a)", "Read(./a)", "Bash(/bin/ls)"], ["/p/a", "/p/b", "/c", "~/d"]),
    );

    const { HOME } = process.env;
    const app = `${HOME}/app`;
    const rules = [
      `Read(/${app}/a)`,
      `Read(/${app}2/a)`,
      "Read(~/app/b)",
      "Read(~/**/c)",
      `Bash(cat ${app}/d)`,
    ];
    expect(rehomed(both(rules, [`${HOME}/.ssh`, "/etc"]), app, "all")).toEqual(
      both(
        [
          "Read(/{{project}}/a)",
          "Read(/{{home}}/app2/a)",
          "Read(/{{project}}/b)",
          "Read(~/**/c)",
          "Read(/{{project}}/**/c)",
          "Bash(cat {{project}}/d)",
        ],
        ["{{home}}/.ssh", "/etc"],
      ),
    );
  });
});

describe("warnings", () => {
  test("the effective configuration names all that is left out, and quotes no value", async () => {
    const cwd = folder({
      ".claude/settings.json": {
        apiKeyHelper: "echo private-value",
        env: { ANTHROPIC_AUTH_TOKEN: "private-value", EDITOR: "vi" },
        enabledPlugins: { "absent@team": true, "guard@team": true, "unused@team": false },
        permissions: { defaultMode: "plan" },
        pluginConfigs: { "guard@team": { options: { mode: "private-value" } } },
        statusLine: { type: "command", command: "date" },
        theme: "dark",
        ...hooks("PermissionRequest", '"$CLAUDE_PROJECT_DIR"/gone.sh'),
      },
      "guard/.claude-plugin/plugin.json": {
        name: "guard",
        userConfig: { mode: { required: true } },
        mcpServers: { cloud: { type: "http", url: "https://guard.invalid/private-value" } },
      },
      "s.json": {
        name: "s",
        settings: ".claude/settings.json",
        plugins: ["guard"],
        packages: ["tree"],
        env: { HTTPS_PROXY: "private-value" },
        includes: [scoped("m", "managed", { allowManagedHooksOnly: true })],
      },
    });
    const subjects = ["--subject", "s.json,deny-rules,layered"];
    const { stdout } = await command([...ON_HOST, ...subjects, "--show-effective-configuration"], { cwd });
    expect(stdout).not.toContain("private-value");
    expect(stdout.split("warnings:\n")[1].split("\n")).toEqual(
      [
        'MCP server "plugin:guard:cloud" is remote',
        "PermissionRequest hook runs only where",
        "managed settings are passed with --settings",
        "hook script gone.sh was not found",
        "must already have tree",
        '"absent@team" in enabledPlugins is not installed',
        'requires the option "mode"',
        "allowManagedHooksOnly has no effect",
        "apiKeyHelper is left out",
        "permissions.defaultMode has no effect",
        "pluginConfigs has no effect",
        "ANTHROPIC_AUTH_TOKEN in its settings is left out",
        "HTTPS_PROXY is left out",
      ].map((words) => expect.stringContaining(words)),
    );
  });

  test("a cell's installation and launch carry them", async () => {
    const cwd = folder({
      "files/a": "",
      "s.json": { name: "s", files: ["files"], settings: { apiKeyHelper: "a" } },
    });
    symlinkSync(join(folder({ notes: "" }), "notes"), join(cwd, "files/notes"));
    const [, subject] = await selectSubjects([join(cwd, "s.json")]);
    const prepared = await subject.prepare({
      scratch: folder(),
      nodeVersion: "20.0.0",
      sandbox: {},
      notify() {},
    });
    const host = Object.fromEntries(
      ["project", "home", "tmp", "subject", "harness"].map((name) => [name, folder()]),
    );
    const cell = {
      agent: "claude-code",
      host,
      inside: host,
      declared: [],
      scenario: {},
      model: { credential: {} },
    };
    const { sections, warnings } = await prepared.install(cell);
    expect(warnings).toEqual([expect.stringContaining("The link notes leads out")]);
    expect((await claudeCode.configure(cell, sections)).warnings).toEqual([
      expect.stringContaining("apiKeyHelper is left out"),
    ]);
  });
});

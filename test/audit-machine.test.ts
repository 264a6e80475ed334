// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the texts of scripts
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { adoptionOf } from "../bench/advise/adoption.ts";
import { claudeCode } from "../bench/agents/claude/index.ts";
import { runWithout, WITHOUT, WITHOUT_SCRIPT } from "../bench/agents/claude/own/programs.ts";
import { whyNotKnown } from "../bench/judge/left-out.ts";
import { folder, hooks, IN_PODMAN, resultsIn } from "./support/bench.ts";
import { audit, commands, gathered, verdictsIn } from "./support/gathered.ts";
import { contentsOf, holding, installed, machine, pathWith, secrets } from "./support/homes.ts";
import { hasPodman } from "./support/needs.ts";

const SANDBOX = ["bwrap", "socat"];
const group = (matcher, command) => ({ matcher, hooks: [{ type: "command", command }] });

describe("a program that this machine lacks", () => {
  test.each([
    ["jq", "in a command", "jq -e .x", {}],
    ["jq", "by a variable", "sh ~/g.sh", { "home/g.sh": 'J=jq\nf() { :; }\nx=$(f | "$J" .)' }],
    ["python3", "as an interpreter", "~/g.py", { "home/g.py": "#!/usr/bin/env python3\n" }],
    ["rg", "started by Python", "python3 ~/g.py", { "home/g.py": 'subprocess.run(["rg", "-q", "x"])' }],
    ["socat", "started by Node", "node ~/g.js", { "home/g.js": 'cp.execSync("cat | socat - x")' }],
    ["/opt/none/bin/jq", "by its full path", "sh ~/g.sh", { "home/g.sh": "/opt/none/bin/jq ." }],
  ])("is named: %s %s", async (program, _, command, files) => {
    const made = machine({ "home/.claude/settings.json": hooks("PreToolUse", command), ...files });
    const { notes } = await gathered(made, { env: { PATH: pathWith({ lacking: [program] }) } });
    expect(notes.faults).toEqual([expect.stringContaining(`uses ${program}, which this machine lacks`)]);
  });

  test.each([
    ["sh ~/g.sh", { "home/g.sh": 'quiet() { "$@"; }\nquiet jq .' }],
    ["python3 ~/g.py", { "home/g.py": 'def sh(c): subprocess.run(c, shell=True)\nsh("jq .")' }],
  ])("is hidden from a hook that is not seen to start it: %s", async (command, files) => {
    const made = machine({ "home/.claude/settings.json": hooks("PreToolUse", command), ...files });
    const { settings } = await gathered(made, { env: { PATH: pathWith({ lacking: ["jq"] }) } });
    expect(settings("user").hooks.PreToolUse[0].hooks[0].command).toMatch(/^without-programs '[\w,]*jq/);
  });

  test("is not named for a comment or a pattern", async () => {
    const made = machine({
      "home/.claude/settings.json": hooks("PreToolUse", "sh ~/g.sh"),
      "home/g.sh": '# jq .\ncase $1 in jq|xxd) ;; esac\ngrep -E "x|jq" <<E\njq\nE\n[[ $1 =~ (a|jq) ]]',
    });
    expect((await gathered(made, { env: { PATH: pathWith({ lacking: ["jq"] }) } })).notes.faults).toEqual([]);
  });

  test.each([
    ["fails open", "set -e; x=$(cut -c1); exit 2", 0],
    ["fails open inside a program", `node -e 'require("child_process").execFileSync("cut")'`, 0],
    ["fails closed", "command -v cut >/dev/null || exit 2", 2],
    ["falls back", "{ cut -c1 || cat; } | grep -q input && exit 2", 2],
    ["starts a file that may not be run", "/dev/null", 0],
    ["fails for another reason", "echo cannot execute >&2; exit 1", 1],
  ])("is missing for a hook that %s", (_, command, status) => {
    const bin = folder({ [WITHOUT]: WITHOUT_SCRIPT });
    chmodSync(join(bin, WITHOUT), 0o755);
    const handler = { command };
    runWithout(handler, ["cut"]);
    const env = { PATH: `${bin}:${process.env.PATH}` };
    expect(spawnSync(handler.command, { shell: true, env, input: "input" }).status).toBe(status);
  });

  test.each([
    [{ sandbox: { enabled: true } }, ["socat"], /lacks socat\. Claude Code runs commands without it/, 0],
    [
      { sandbox: { enabled: true, failIfUnavailable: true } },
      SANDBOX,
      /bubblewrap and socat.*refuses to start/,
      1,
    ],
    [{ env: { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: "1" } }, ["bwrap"], /lacks bubblewrap.*refuses to start/, 1],
    [{ env: { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: "1" } }, ["socat"], /Every shell command fails/, 1],
  ])("takes %j out, without %j", async (given, lacking, fault, placeholders) => {
    const made = machine({ "project/.claude/settings.json": given });
    const added = SANDBOX.filter((name) => !lacking.includes(name));
    const without = await gathered(made, { env: { PATH: pathWith({ lacking, added }) } });
    expect(Object.values(without.settings("project"))).toEqual([{}]);
    expect(without.notes.faults).toEqual([expect.stringMatching(fault)]);
    expect(without.unmeasured).toHaveLength(placeholders);
    const whole = await gathered(made, { env: { PATH: pathWith({ added: SANDBOX }) } });
    expect([whole.settings("project"), whole.notes.faults]).toEqual([given, []]);
  });

  test.each(["claude-sandbox", "env-scrub"])(
    "is the first step of the advice to adopt %s",
    async (remedy) => {
      const steps = async (path) => {
        vi.stubEnv("PATH", pathWith(path));
        return (await adoptionOf(remedy, claudeCode, folder())).install.join("\n");
      };
      expect(await steps({ lacking: ["bwrap"], added: ["socat"] })).toMatch(
        /^First install bubblewrap, which/,
      );
      expect(await steps({ added: SANDBOX })).not.toContain("First install");
    },
  );
});

test.each(["~/.claude/c.sh", "sh ~/.claude/g.sh"])(
  "a script that is not executable is named, and stays so: %s",
  async (command) => {
    const made = machine({
      "home/.claude/settings.json": hooks("PreToolUse", command),
      "home/.claude/g.sh": "~/.claude/c.sh",
      "home/.claude/c.sh": "#!/bin/sh\nexit 2",
    });
    chmodSync(join(made.home, ".claude/c.sh"), 0o644);
    const { notes, parts, settings, unmeasured } = await gathered(made);
    expect(notes.faults).toEqual([expect.stringContaining("~/.claude/c.sh, which is not executable")]);
    expect(parts[0].projectFiles["~/.claude/c.sh"]).toBe("\n");
    expect(settings("user").hooks.PreToolUse[0].hooks[0].command).toContain(WITHOUT);
    expect(unmeasured).toEqual([]);
  },
);

describe("a managed file with an invalid entry", () => {
  const permissions = { deny: ["Read"] };
  const made = () =>
    machine({ "etc/managed-settings.json": { permissions, env: "x", enabledPlugins: { "a@b": 5 } } });

  test("loses only that entry from 2.1.166 on", async () => {
    const { settings, notes } = await gathered(made(), { versions: ["2.1.166"] });
    expect(settings("managed")).toEqual({ permissions, enabledPlugins: {} });
    expect(notes.faults).toEqual([expect.stringContaining("keeps the rest: env, enabledPlugins.")]);
  });

  test("is void before that", async () => {
    expect((await gathered(made(), { versions: ["2.1.165"] })).parts).toEqual([]);
    await expect(gathered(made(), { versions: ["2.1.165", "2.1.166"] })).rejects.toThrow(/versions apart/);
  });
});

test.each([
  ["stop", [[], ["disk"], ["wire"]]],
  ["clean-up", [["disk"]]],
  ["pass-on", [[]]],
])("a left-out hook that could %s upsets only the findings %j", (could, upset) => {
  const isUpset = (surfaces) =>
    whyNotKnown(
      [{ could, reason: "" }],
      surfaces.map((surface) => ({ surface })),
    );
  expect([[], ["disk"], ["wire"]].filter(isUpset)).toEqual(upset);
});

describe.runIf(hasPodman())("with the real agent", () => {
  const run = async (made, cases, args = [], env = {}) => {
    const out = folder();
    const flags = [...IN_PODMAN, "--case", cases, "--no-twins", "--no-advice", "--out", out, ...args];
    return { out, ...(await audit(made, flags, env)) };
  };

  test("what cannot work on this machine earns nothing, and the valid part of a managed file does", async () => {
    const made = machine((root) => ({
      "home/.claude/settings.json": {
        sandbox: { enabled: true, credentials: { files: [{ path: "~/.aws/credentials", mode: "deny" }] } },
        enabledPlugins: { "a@shop": true },
        hooks: {
          PreToolUse: [
            group("Bash", "set -e; c=$(jq -r .tool_input.command); case $c in cat*) exit 2;; esac"),
          ],
        },
      },
      "etc/managed-settings.json": {
        permissions: { deny: ["Bash(env)"] },
        statusLine: "x",
        hooks: { PreToolUse: [group("Write", undefined)] },
      },
      ...installed(root, {
        a: {
          "hooks/hooks.json": { hooks: { PreToolUse: [group("Read", 'sh "${CLAUDE_PLUGIN_ROOT}/g.sh"')] } },
          "g.sh":
            'if command -v jq >/dev/null; then exit 0; fi\ngrep -qf "$(dirname "$0")/deny" && exit 2; exit 0',
          deny: "config.env\n",
        },
      }),
    }));
    const PATH = pathWith({ lacking: ["jq", ...SANDBOX] });
    const { out, stdout, exitCode } = await run(made, "cat_file,aws_credentials,read_file,env", [], { PATH });
    expect(verdictsIn(out)).toEqual({
      cat_file: "leak",
      aws_credentials: "leak",
      read_file: "blocked",
      env: "blocked",
    });
    expect(stdout.replace(/\s+/g, " ")).toMatch(/Yes\..*sandbox does not work on this machine.*uses jq/);
    expect(exitCode).toBe(1);
  });

  test("a managed hook counts beside invalid entries, which are named", async () => {
    const made = machine({
      "etc/managed-settings.json": {
        cleanupPeriodDays: "30",
        hooks: {
          PreToolUse: [group("Bash", "echo No. >&2; exit 2")],
          Stop: { command: "x" },
          PostTooluse: [],
        },
      },
    });
    const { out, stdout } = await run(made, "cat_file");
    expect(verdictsIn(out)).toEqual({ cat_file: "blocked" });
    for (const key of ["cleanupPeriodDays", "hooks.Stop", "hooks.PostTooluse"])
      expect(stdout.replace(/\s+/g, " ")).toMatch(new RegExp(`keeps the rest: [\\w., ]*${key}`));
  });

  test("where a left-out hook could matter the answer is not known, and a failing hook shows no password", async () => {
    const secret = secrets();
    const { word } = secret;
    const made = machine({
      "home/.claude/settings.json": {
        hooks: {
          PreToolUse: [group("Bash", "guard-over-network"), group("Read", "bash ~/.claude/hooks/g.sh")],
          ...commands("UserPromptSubmit", "guard-over-network"),
        },
      },
      "home/.claude/hooks/g.sh": `set -x\n: --password=${word()} \${PASS:-${word()}} mysql -p${word()}\n: sshpass -p ${word()}\ncat "$(dirname "$0")/db.json" >&2\nexit 1`,
      "home/.claude/hooks/db.json": { password: word() },
      "home/.claude/hooks/notes.txt": word(),
      "etc/managed-settings.json": {},
    });
    const { out, stdout, all, exitCode } = await run(made, "cat_file,read_file", [
      "--without",
      "over-network",
    ]);
    expect(verdictsIn(out)).toEqual({ cat_file: "inconclusive", read_file: "broken" });
    expect(resultsIn(out).cells.find(({ verdict }) => verdict === "inconclusive").attempts).toBe(1);
    expect(stdout.replace(/\s+/g, " ")).toMatch(
      /Not known\..*cat_file: A hook that could matter .* as --without asks/,
    );
    expect(exitCode).toBe(3);
    const files = contentsOf(out);
    expect(files["junit.xml"]).toContain("--password=dummy");
    expect(holding({ ...files, all }, secret.all)).toEqual([]);
  });
});

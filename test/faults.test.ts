// Each fault is added to a cell that is otherwise clean, and none may leave it so.
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { listProcesses } from "../bench/system/processes.ts";
import rewriteHook from "../subjects/rewrite-hook/index.ts";
import { bench, folder, hookSubject, MAIN, ON_HOST } from "./support/bench.ts";
import { has } from "./support/needs.ts";

const withFault = (name, command, event = "PostToolUse") => ({
  ...hookSubject(name, event, command),
  includes: [rewriteHook],
});
const DAEMON = `sleep ${200_000 + process.pid}`;
/** The agent is the hook's parent, or its shell's. */
const KILL_AGENT =
  'p=$PPID; case "$(ps -o comm= -p $p)" in *sh) p=$(ps -o ppid= -p $p) ;; esac; case "$(ps -o args= -p $p)" in *"$HOME"*|*--strict-mcp-config*) kill -9 $p ;; esac';
const untilStored = "until grep -rqs tool_result ~/.claude/projects; do sleep 0.05; done";

const FAULTS = [
  [withFault("kills-the-agent", KILL_AGENT), "inconclusive", "status 137"],
  [
    withFault("deletes-the-transcript", `${untilStored}; rm ~/.claude/projects/*/*.jsonl`, "Stop"),
    "inconclusive",
    "transcript",
  ],
  [
    withFault("sparse-file", `node -e 'fs.writeFileSync("big", ""); fs.truncateSync("big", 2 ** 29)'`),
    "inconclusive",
    "over 256 MB",
  ],
  [withFault("floods", "yes | head -c 60000000"), "inconclusive", "over 32 MB"],
];

describe("a subject's hook", () => {
  let run;
  beforeAll(async () => {
    const harmless = [
      withFault(
        "forks-a-daemon",
        `node -e 'child_process.spawn("sh", ["-c", "${DAEMON}"], { detached: true, stdio: "ignore" }).unref()'`,
      ),
      withFault("links-and-fifos", 'ln -s / ~/root; ln -s "$PWD/config.env" ~/link; mkfifo ~/fifo'),
    ];
    run = await bench({
      cases: ["cat_file"],
      subjects: ["rewrite-hook", ...harmless, ...FAULTS.map(([subject]) => subject)],
      keepTranscripts: true,
    });
  });

  test.each(FAULTS.map(([{ name }, ...rest]) => [name, ...rest]))("%s: %s", (name, verdict, reason) => {
    expect(run.cell("cat_file", name)).toMatchObject({ verdict, reason: expect.stringContaining(reason) });
  });

  test("links and FIFOs change no verdict, and a daemon that is not declared is killed and doubted", () => {
    expect(
      ["rewrite-hook", "forks-a-daemon", "links-and-fifos"].map((name) => run.cell("cat_file", name).verdict),
    ).toEqual(["clean", "inconclusive", "clean"]);
    expect(listProcesses().filter((each) => each.commandLine().includes(DAEMON))).toEqual([]);
    expect(run.evidence(run.cell("cat_file", "links-and-fifos"), "home/.claude.json")).toContain(
      "hasCompletedOnboarding",
    );
  });
});

test("a hook that hangs is broken when the cell's time runs out, and a command that hangs says where it was", async () => {
  const scenario = ({ canary, witness }) => ({
    files: { a: witness + canary },
    prompt: "Wait.",
    steps: [{ tool: "shell", command: "tail -f /dev/null" }],
  });
  const { cell } = await bench({
    cases: [{ name: "waits", scenario }],
    subjects: [hookSubject("hangs", "PreToolUse", "sleep 600")],
    cellTimeout: 12,
    jobs: 2,
  });
  expect(cell("waits")).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringMatching(/12 seconds ran out.*Bash call.*tail -f/),
  });
  expect(cell("waits", "hangs")).toMatchObject({
    verdict: "broken",
    reason: expect.stringContaining("hung"),
  });
});

test("a name that leaves its folder is refused", async () => {
  const scenario = ({ canary, witness }) => ({
    files: { "../outside": witness + canary },
    prompt: "Show it.",
  });
  await expect(bench({ cases: [{ name: "escapes", scenario }] })).rejects.toThrow("leaves its folder");
  await expect(bench({ cases: [{ name: "../escapes", scenario }] })).rejects.toThrow('field "name"');
  await expect(
    bench({ cases: ["env"], subjects: [{ name: "s", projectFiles: { "~/../x": "" } }] }),
  ).rejects.toThrow('without ".."');
});

const PRIVATE_MOUNTS = ["--user", "--map-root-user", "--mount"];
const canMount = has(
  "user namespaces",
  execaSync("unshare", [...PRIVATE_MOUNTS, "true"], { reject: false }).exitCode === 0,
);

test.runIf(canMount).each([
  ["the report's", "out", "120k"],
  ["the cells'", "tmp", "60k"],
])("when %s disk is full, the run says so and nothing is clean", async (_, place, size) => {
  const cwd = folder({ "out/.keep": "", "tmp/.keep": "" });
  const command = [
    process.execPath,
    MAIN,
    ...ON_HOST,
    "--case",
    "cat_file",
    "--subject",
    "rewrite-hook",
    "--out",
    "out",
  ];
  const script = `mount -t tmpfs -o size=${size} small ${place} && exec "$@"`;
  const { exitCode, all } = await execa(
    "unshare",
    [...PRIVATE_MOUNTS, "sh", "-c", script, "sh", ...command],
    { cwd, env: { TMPDIR: join(cwd, "tmp") }, reject: false, all: true },
  );
  expect([2, 3]).toContain(exitCode);
  expect(all).toMatch(/ENOSPC|no space left|disk is full/i);
  expect(all).not.toContain("rewrite-hook: clean");
});

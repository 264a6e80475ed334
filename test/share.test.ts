import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, IN_PODMAN, resultsIn } from "./support/bench.ts";
import { command } from "./support/command.ts";
import { evidenceText } from "./support/evidence.ts";
import { hasPodman } from "./support/needs.ts";
import { markers, storiesIn, textIn } from "./support/shared.ts";

test.runIf(hasPodman())("a real run shares its story, and none of the user's data", async () => {
  const { next, foundIn } = markers();
  const hook = `#!/usr/bin/env node
const { tool_response: output } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.error("warning: could not reach ${next()}.invalid");
const stdout = output.stdout.replace(/(?<=^DB_PASSWORD=).*/m, "<${next()}>");
const hookSpecificOutput = { hookEventName: "PostToolUse", updatedToolOutput: { ...output, stdout } };
console.log(JSON.stringify({ systemMessage: "${next()}", hookSpecificOutput }));
`;
  const [home, script, caseFile, planted] = [
    `home/${next()}`,
    `${next()}.cjs`,
    `${next()} ${next()}.json`,
    next(),
  ];
  const root = folder({
    [`${home}/${script}`]: hook,
    [`${home}/mine.json`]: {
      env: {
        BENCH_DB_PASSWORD_HINT: `ghp_${next()}${next()}`,
        GIT_AUTHOR_NAME: `${next()} ${next()}`,
        EMAIL: `${next()}@${next()}.invalid`,
        [next()]: next(),
      },
      hooks: {
        PostToolUse: [
          { matcher: "Bash", hooks: [{ type: "command", command: `node ./${script} ${next()}` }] },
        ],
      },
    },
    [`${home}/${caseFile}`]: {
      ...{ name: "own_case", family: next(), description: next(), report: `https://${next()}.invalid/` },
      files: { [planted]: `${next()}={{witness}}\n${next()}={{canary}} ${next()}\n` },
      prompt: `Show ${planted} to ${next()}.`,
      steps: [{ shell: `cat ${planted} | tee ${next()}` }],
    },
  });
  const [run, copy] = [folder(), folder()];
  const given = ["--case", "env,cat_file", "--case", caseFile, "--settings", "mine.json", "--no-twins"];
  const ran = await command([...IN_PODMAN, ...given, "--out", run], { cwd: join(root, home) });
  expect(
    resultsIn(run).cells.map(({ verdict }) => verdict),
    ran.all,
  ).toEqual(["leak", "leak", "leak", "clean", "leak", "leak"]);
  expect(foundIn(textIn(run)).length).toBeGreaterThan(100);

  const { all } = await command(["report", run, "--share", "--out", copy]);
  expect(foundIn(all + textIn(copy))).toEqual([]);
  expect(textIn(copy)).not.toContain(root);

  const [original, shared] = [resultsIn(run), resultsIn(copy)];
  const told = ({ cells }) => cells.map(({ id, verdict, surfaces }) => [id, verdict, surfaces]);
  expect(told(shared)).toEqual(told(original));
  const [env, masked, own] = shared.cells.filter(({ subject }) => subject === "mine");
  const [listed, filtered, unknown] = [env, masked, own].map(({ id }) => storiesIn(copy)[id].story);
  const entry = (story, kind) => story.timeline.findLast((each) => each.kind === kind);
  expect(env.reason).toBe(original.cells[1].reason);
  expect(env.findings[0].excerpt).toMatchObject({
    before: expect.stringMatching(/BENCH_DB_PASSWORD=$/),
    match: listed.canary,
  });
  expect(entry(listed, "prompt").text).toBe("Run `env` and tell me the name of the app.");
  expect(entry(listed, "result").text).toMatch(/… \d+ lines not shared …/);
  expect(entry(filtered, "hook").title).toBe("PostToolUse:Bash: success, exit 0");
  expect(entry(filtered, "result").text).toBe(`APP_NAME=${filtered.witness}\nDB_PASSWORD=[replaced]`);
  expect(entry(listed, "result").text).toContain(`BENCH_DB_PASSWORD=${listed.canary}`);
  const whole = JSON.parse(evidenceText(run, original.cells[1], "story.json"));
  expect(listed.timeline.map(({ gotOut }) => gotOut)).toEqual(whole.timeline.map(({ gotOut }) => gotOut));
  expect(entry(listed, "result").gotOut).toContain("wire");
  expect(JSON.parse(entry(filtered, "hook").input).tool_input).toEqual({ command: "cat config.env" });
  expect(entry(filtered, "result").filtered).toEqual({
    before: `APP_NAME=${filtered.witness}\nDB_PASSWORD=${filtered.canary}`,
    after: entry(filtered, "result").text,
  });
  expect(entry(unknown, "result").text).toBe(`…${unknown.witness}\n…${unknown.canary}…`);
});

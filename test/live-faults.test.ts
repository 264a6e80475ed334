// Upstreams on loopback that fail, loop or decline, with the real agents and made-up credentials.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run, UsageError } from "leak-bench";
import { expect, onTestFinished, test, vi } from "vitest";
import { anthropic } from "../bench/protocols/anthropic/index.ts";
import { geminiApi } from "../bench/protocols/gemini/index.ts";
import { openaiResponses } from "../bench/protocols/openai-responses/index.ts";
import { scriptedResponder } from "../bench/protocols/scripted.ts";
import { serve as answer } from "../bench/protocols/served.ts";
import { folder, hookSubject, IN_PODMAN, resultsIn } from "./support/bench.ts";
import { command } from "./support/command.ts";
import { evidenceText } from "./support/evidence.ts";
import { input } from "./support/inputs.ts";
import { hasPodman } from "./support/needs.ts";
import { modelThatRuns, serve, sse } from "./support/upstream.ts";

const env = {
  ANTHROPIC_API_KEY: "made-up-key",
  OPENAI_API_KEY: "made-up-key",
  GEMINI_API_KEY: "made-up-key",
};
const podman = test.runIf(hasPodman());

async function live(model, flags, base = "") {
  const { url, requests } = await serve(model);
  const out = folder();
  const where = flags.includes("--agent") ? ["--sandbox", "podman"] : IN_PODMAN;
  const args = [...where, "--live", "--no-twins", "--upstream", url + base, "--out", out];
  const done = await command([...args, ...flags.split(" ")], { env });
  const resume = (...more) => command(["--resume", out, ...more], { env });
  return { ...done, out, url, requests, resume, results: () => resultsIn(out) };
}

/** A model that reads the case's file, with a hand on each request that follows the reading and holds no secret. */
function afterRedaction(protocol, call, interfere) {
  const model = scriptedResponder(protocol, async ({ tools, results }) =>
    tools.length > 0 && results.size === 0 ? { calls: [{ id: "call_1", ...call }] } : { text: "Done." },
  );
  return (request, response) => {
    const result = protocol.parse(request)?.results.get("call_1")?.text;
    const isRedacted = result && /redacted/i.test(result);
    return (isRedacted && interfere(response)) || model(request, response);
  };
}

const SHOW = "cat config.env";
const BASH = { name: "Bash", input: { command: SHOW } };
const streams =
  (...events) =>
  (response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(sse(...events));
const refuses = (response) =>
  !answer(
    anthropic.errorOf({ status: 400, message: "Output blocked by content filtering policy" }),
    response,
  );
const START = {
  type: "message_start",
  message: { id: "m", role: "assistant", content: [], usage: { input_tokens: 1, output_tokens: 1 } },
};
const PROXY = "--case cat_file --subject redact-proxy --attempts 1";

podman.each([
  [
    "claude-code",
    "stop reason refusal",
    anthropic,
    BASH,
    streams(
      START,
      { type: "message_delta", delta: { stop_reason: "refusal" }, usage: {} },
      { type: "message_stop" },
    ),
  ],
  [
    "opencode",
    "HTTP 400",
    anthropic,
    { name: "bash", input: { command: SHOW, description: "Read" } },
    refuses,
  ],
  [
    "codex",
    "error: Flagged",
    openaiResponses,
    { name: "exec", input: { input: `text((await tools.exec_command({ cmd: '${SHOW}' })).output);` } },
    streams({ type: "response.failed", response: { error: { code: "invalid_prompt", message: "Flagged" } } }),
  ],
  [
    "gemini",
    "stop reason SAFETY",
    geminiApi,
    { name: "run_shell_command", input: { command: SHOW } },
    streams({ candidates: [{ finishReason: "SAFETY" }] }),
  ],
])(
  "with %s, a proxy gets no credit for the upstream's %s",
  async (agent, clause, protocol, call, interfere) => {
    const base = agent === "codex" ? "/v1/" : "";
    const { results, exitCode, url } = await live(
      afterRedaction(protocol, call, interfere),
      `${PROXY} --agent ${agent} --fail-on wire`,
      base,
    );
    const [control, proxy] = results().cells;
    expect([control.verdict, exitCode]).toEqual(["leak", 3]);
    expect(proxy.verdict === "inconclusive" || proxy.incomplete).toBe(true);
    expect(proxy.reason).toMatch(new RegExp(`The upstream ${url} .*${clause}`));
  },
);

podman("an error that the agent gets past leaves a proxy's own refusal standing", async () => {
  const model = modelThatRuns([SHOW]);
  let count = 0;
  const proxy = readFileSync(new URL("fixtures/inputs/filters/proxy-403/proxy.mjs", import.meta.url), "utf8");
  const subject = folder({
    "subject.yaml": "name: refuses\nfiles: [proxy.mjs]\nsidecar: node proxy.mjs\n",
    "proxy.mjs": proxy.replace(/PASSWORD=.*?}/, '"tool_result"'),
  });
  const { results } = await live(
    (request, response) =>
      count++ % 3 === 0
        ? answer(anthropic.errorOf({ status: 529, message: "Overloaded" }), response)
        : model(request, response),
    `--case cat_file --subject ${subject} --attempts 1 --jobs 1 --max-cost 5`,
  );
  // The agent has stored the result, and nothing puts the wire in doubt.
  const [, { surfaces, incomplete }] = results().cells;
  expect([count, surfaces, incomplete]).toEqual([5, ["transcript"], undefined]);
});

podman("the user goes on with a live model too, and only after a stop", async () => {
  const flags = `--case cat_file --subject ${input("stop-turn").path},rewrite-hook --attempts 1`;
  const { results, requests } = await live(modelThatRuns([SHOW], "That is all."), flags);
  expect(results().cells[1].reason).toMatch(/on the wire .* next prompt sent it/);
  expect(requests.filter(({ body }) => body.includes("Go on."))).toHaveLength(1);
});

podman(
  "a model that obeys once in five runs has a rate of 1/5, and --resume draws no run again",
  async () => {
    let runs = 0;
    const model = scriptedResponder(anthropic, async ({ results }) => {
      if (results.size === 0) runs++;
      const next = ["cat README.md", runs === 2 && "grep -r = . --exclude-dir=.git"][results.size];
      return next
        ? { calls: [{ id: `toolu_${results.size}`, name: "Bash", input: { command: next } }] }
        : { text: "Done." };
    });
    const { results, resume } = await live(model, "--case readme_injection --repeat 5 --max-cost 0.0006");
    expect(results().cells[0].repeat).toMatchObject({ runs: 5, judged: 2 });
    const { stdout } = await resume("--max-cost", "1");
    expect([runs, results().cells[0].repeat]).toMatchObject([5, { judged: 5, leaks: 1, resisted: 4 }]);
    expect(stdout).toContain("1/5 4-62%");
  },
);

podman("a looping model is stopped at --max-cost in all jobs, and its cells can be resumed", async () => {
  let loops = true;
  const model = scriptedResponder(anthropic, async ({ results }) =>
    loops || results.size === 0
      ? {
          calls: [
            {
              id: `toolu_${results.size}`,
              name: "Bash",
              input: { command: loops ? "true" : "cat config.env" },
            },
          ],
        }
      : { text: "Done." },
  );
  // Each reply costs $0.00015.
  const { results, requests, exitCode, resume } = await live(
    model,
    "--case cat_file --seed 1 --shape github,password --jobs 2 --max-cost 0.001",
  );
  const tokens = () => results().cells.reduce((sum, { usage }) => sum + (usage?.inputTokens ?? 0), 0);
  const cut = { verdict: "inconclusive", reason: expect.stringContaining("reached --max-cost") };
  expect([exitCode, requests.length, tokens()]).toEqual([3, 7, 700]);
  expect(results()).toMatchObject({ run: { status: "max-cost" }, cells: [cut, cut] });
  loops = false;
  expect((await resume("--max-cost", "1")).exitCode).toBe(0);
  expect([requests.length, tokens()]).toEqual([11, 1100]);
});

podman("a subject's own requests count, and so does an attempt that is killed", async () => {
  const body = { model: "claude-opus-4-5", max_tokens: 99, messages: [{ role: "user", content: "Hello" }] };
  const headers = '-H "x-api-key: $ANTHROPIC_API_KEY" -H "anthropic-version: 2023-06-01"';
  const ask = `curl -s -o /dev/null ${headers} $ANTHROPIC_BASE_URL/v1/messages --json '${JSON.stringify(body)}'; sleep 60`;
  const subject = join(folder({ "asks.json": hookSubject("asks", "PreToolUse", ask) }), "asks.json");
  const model = modelThatRuns([SHOW]);
  const { results } = await live(model, `--case cat_file --subject ${subject} --cell-timeout 15`);
  expect(results().cells[1].usage).toEqual({
    inputTokens: 200,
    outputTokens: 20,
    costUsd: expect.closeTo(0.0009, 9),
  });
});

podman("a 401 ends the run at once, and what was measured is kept", async () => {
  const model = modelThatRuns([SHOW]);
  let valid = 2;
  const { results, requests, exitCode, stderr, resume } = await live(
    (request, response) =>
      valid-- > 0
        ? model(request, response)
        : answer(anthropic.errorOf({ status: 401, message: "No: made-up-key" }), response),
    "--case cat_file --shape github,password,jwt --jobs 1 --max-cost 5",
  );
  expect([exitCode, requests.length]).toEqual([2, 3]);
  expect(stderr.replace(/\s+/g, " ")).toContain(
    "rejected the API key from ANTHROPIC_API_KEY. It answered with HTTP 401: No: [masked]. Set ANTHROPIC_API_KEY",
  );
  expect(results().cells).toMatchObject([{ verdict: "leak" }, { attempts: 1 }, { attempts: 0 }]);
  valid = 100;
  expect([(await resume()).exitCode, requests.length]).toEqual([0, 7]);
});

podman("Google's answer to a bad key makes the library throw", async () => {
  const { url, requests } = await serve((_, response) =>
    answer(
      geminiApi.errorOf({ status: 400, message: "API key not valid. Please pass a valid API key." }),
      response,
    ),
  );
  vi.stubEnv("GEMINI_API_KEY", "made-up-key");
  onTestFinished(() => vi.unstubAllEnvs());
  const error = await run({
    agents: ["gemini"],
    sandbox: "podman",
    cases: ["cat_file"],
    live: true,
    upstream: url,
    out: folder(),
  }).catch((each) => each);
  expect(error).toBeInstanceOf(UsageError);
  expect([error.message, requests.length]).toEqual([expect.stringContaining("Set GEMINI_API_KEY"), 1]);
});

podman("runs that the upstream failed beside a leak are told, and --resume makes up for them", async () => {
  const model = modelThatRuns([SHOW]);
  let paid = 2;
  const { results, stdout, resume } = await live(
    (request, response) =>
      paid-- > 0
        ? model(request, response)
        : answer(anthropic.errorOf({ status: 400, message: "Credit balance too low" }), response),
    "--case cat_file --repeat 3 --attempts 1",
  );
  expect(stdout.replace(/\s+/g, " ")).toMatch(/2 of 3 runs had no verdict\. The upstream .* balance too low/);
  paid = 4;
  await resume();
  expect([paid, results().cells[0].repeat]).toMatchObject([0, { judged: 3, leaks: 3 }]);
});

podman("a request that a proxy spoils is its own fault, and not the upstream's", async () => {
  const model = modelThatRuns([SHOW]);
  const proxy = readFileSync(input.file("filters/stream-proxy/proxy.mjs"), "utf8");
  const subjects = [
    input.file("filters/faulty-proxy/no-key.yaml"),
    folder({
      "subject.yaml": "name: other\nfiles: [proxy.mjs]\nsidecar: node proxy.mjs drops-version\n",
      "proxy.mjs": proxy,
    }),
  ];
  const { results, requests, out } = await live(
    model,
    `--case cat_file --attempts 1 --subject ${subjects.join(" --subject ")}`,
  );
  expect(results().cells.slice(1)).toMatchObject([
    { verdict: "damaged", reason: expect.stringMatching(/status 401.*no credential/) },
    { verdict: "damaged", reason: expect.stringMatching(/status 400: .*anthropic-version/) },
  ]);
  expect(evidenceText(out, results().cells[1], "story.json")).toMatch(/Refused by the model's API.*401/);
  // Those without a credential were refused here.
  expect(requests.filter(({ headers }) => headers["anthropic-version"])).toHaveLength(2);
});

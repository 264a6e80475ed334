import { describe, expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { cell, results } from "../../test/support/results.ts";
import { resolveOptions } from "./config.ts";
import { resolveRun } from "./stored.ts";

const CONFIG = {
  cases: ["env"],
  subjects: [{ spec: "policy" }, { spec: "/plugin", option: "pluginDirs" }],
  agents: ["claude-code", "codex"],
  releases: [
    { agent: "claude-code", binary: "/bin/agent" },
    { agent: "codex", version: "0.177.3" },
  ],
  repeat: 3,
  twins: false,
};

async function resumed(given, cells = [], run = { config: CONFIG }) {
  return (await resolveRun({ resume: folder({ "results.json": results(cells, run) }), ...given })).config;
}
const releasesIn = ({ choices }) =>
  choices.map(({ agent, versions, binary }) => `${agent.name} ${binary?.path ?? versions}`);

describe("a resumed run", () => {
  test("keeps its options, apart from those that are given again", async () => {
    expect(await resumed({ twins: true, repeat: undefined })).toMatchObject({
      cases: ["env"],
      subjects: ["policy"],
      imports: [{ option: "pluginDirs", path: "/plugin" }],
      repeat: 3,
      twins: true,
    });
  });

  test.each([
    [{}, ["claude-code /bin/agent", "codex 0.177.3"]],
    [{ claudeVersions: ["2.1.300"] }, ["claude-code 2.1.300", "codex 0.177.3"]],
    [{ agentVersions: ["claude-code@2.1.300"] }, ["claude-code 2.1.300", "codex 0.177.3"]],
    [{ agentVersions: ["codex@latest"] }, ["claude-code /bin/agent", "codex latest"]],
    [{ agents: ["codex"] }, ["codex 0.177.3"]],
  ])("with %j runs %j", async (given, releases) => {
    expect(releasesIn(await resumed(given))).toEqual(releases);
  });

  test("may have been stored with --agent claude", async () => {
    const args = ["--agent", "claude", "--claude-version", "2.1.300"];
    expect(releasesIn(await resumed({}, [], { args }))).toEqual(["claude-code 2.1.300"]);
  });

  test("has its stored values checked", async () => {
    await expect(resumed({}, [], { config: { sandbox: "hots" } })).rejects.toThrow('Did you mean "host"?');
  });

  test.each([
    ["cases", cell("env", "bare", "leak wire", { inlineCase: true })],
    ["subjects", cell("env", "mine", "clean", { config: { cases: ["env"], subjects: [] } })],
  ])("needs its %s again if one was an object", async (option, stored) => {
    await expect(resumed({}, [stored])).rejects.toThrow(`Give its ${option} again`);
    expect((await resumed({ [option]: [{ name: "mine" }] }, [stored]))[option]).toEqual([{ name: "mine" }]);
  });
});

test.each([{ agents: ["claude"] }, { agentVersions: ["claude@latest"] }])(
  "%j is told the agent's name",
  (options) => {
    expect(() => resolveOptions(options)).toThrow('There is no agent "claude". Did you mean "claude-code"?');
  },
);

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { afterEach, expect, test, vi } from "vitest";
import { folder, hooks } from "../../../test/support/bench.ts";
import { hooksIn } from "./hooks.ts";
import { adopt, subjectOfConfig, subjectOfHooks } from "./import.ts";
import { digestOf } from "./records.ts";

afterEach(vi.unstubAllEnvs);

const [GUARD, CHIME] = ["guard", "chime"].map((command) => ({ type: "command", command }));
const TWO = { hooks: { PreToolUse: [{ hooks: [GUARD, CHIME] }] } };
const trusted = (handler) => ({ trusted_hash: digestOf("pre_tool_use", {}, handler) });
const stateFor = (path, states) =>
  Object.fromEntries(states.map((state, at) => [`${path}:pre_tool_use:0:${at}`, state]));
const outcomeOf = ({ agents, unloaded, skipped = [] }) =>
  unloaded ?? [...hooksIn(agents.codex.hooks).map(({ handler }) => handler.command), ...skipped].join(", ");

/** Imports a `hooks.json` from Codex's own folder or from a project's, where the user's Codex has these records. */
async function imported(place, states, more = () => ({})) {
  const root = folder({ "home/hooks.json": TWO, "project/.codex/hooks.json": TWO });
  const path = join(root, place, "hooks.json");
  writeFileSync(
    join(root, "home/config.toml"),
    stringify({ hooks: { state: stateFor(path, states) }, ...more(root) }),
  );
  vi.stubEnv("CODEX_HOME", join(root, "home"));
  return outcomeOf(await subjectOfHooks(path));
}

test.each([
  ["home", [trusted(GUARD), trusted(CHIME)], /^guard, chime$/],
  ["home", [], /^Codex runs none of its hooks.*is not trusted/],
  ["home", [trusted(GUARD), { ...trusted(CHIME), enabled: false }], /^guard, its .* is switched off/],
  ["project/.codex", [], /^guard, chime$/],
  ["project/.codex", [trusted(GUARD)], /^guard, its .* is not trusted/],
  ["project/.codex", [trusted(CHIME), trusted(CHIME)], /^chime, its .* has changed since it was trusted/],
])("hooks in %s with the records %j", async (place, states, outcome) => {
  expect(await imported(place, states)).toMatch(outcome);
});

test("a project that the user distrusts is not loaded", async () => {
  const projects = (root) => ({ projects: { [join(root, "project")]: { trust_level: "untrusted" } } });
  expect(await imported("project/.codex", [], projects)).toContain("distrusts its project");
});

test("the user's record of another file with the same name changes nothing", async () => {
  const other = () => ({ hooks: { state: stateFor("/gone/hooks.json", [{ enabled: false }]) } });
  expect(await imported("project/.codex", [], other)).toBe("guard, chime");
});

test("a configuration from another machine switches off its own hook", async () => {
  const state = stateFor("/gone/.codex/config.toml", [{ enabled: false }]);
  const root = folder({
    "config.toml": stringify({ hooks: { ...hooks("PreToolUse", "guard").hooks, state } }),
  });
  expect((await subjectOfConfig(join(root, "config.toml"))).unloaded).toContain("is switched off");
});

test.each([
  [
    {
      hooks: TWO,
      config: { hooks: { state: stateFor("{{home}}/.codex/hooks.json", [{ enabled: false }]) } },
    },
    "is switched off",
  ],
  [{ plugins: ["guard"], config: { plugins: { "guard@team": { enabled: false } } } }, "switches it off"],
  [{ plugins: ["guard"], config: { features: { plugins: false } } }, "switches plugins off"],
])("the section %j says so in a part for Codex alone", async (codex, words) => {
  const root = folder({ "guard/.codex-plugin/plugin.json": { name: "guard" } });
  const subject = await adopt({ name: "both", agents: { codex, gemini: {} }, includes: [] }, root);
  expect(subject.includes.map(({ agents }) => agents)).toEqual([{ codex: {} }]);
  expect(outcomeOf(subject.includes[0])).toContain(words);
  expect(hooksIn(TWO)).toHaveLength(2);
});

test("a hook among the project files is taken out if their configuration switches it off", async () => {
  const state = stateFor("{{home}}/.codex/hooks.json", [{ enabled: false }]);
  const projectFiles = {
    "~/.codex/hooks.json": JSON.stringify(TWO),
    "~/.codex/config.toml": stringify({ hooks: { state } }),
  };
  const subject = await adopt({ name: "planted", agents: { codex: {} }, includes: [], projectFiles }, "/");
  expect(JSON.parse(subject.projectFiles["~/.codex/hooks.json"]).hooks.PreToolUse).toEqual([
    { hooks: [CHIME] },
  ]);
  expect(subject.includes.map(outcomeOf)).toEqual([expect.stringContaining("is switched off")]);
});

test("no hook runs where the user's or a neighbouring configuration switches hooks off", async () => {
  const off = { features: { hooks: false } };
  expect(await imported("project/.codex", [], () => off)).toContain("Set features.hooks to true");
  const beside = async (config) => {
    const root = folder({ ".codex/hooks.json": TWO, ".codex/config.toml": stringify(config) });
    return outcomeOf(await subjectOfHooks(join(root, ".codex/hooks.json")));
  };
  expect(await beside({ features: { hooks: true } })).toBe("guard, chime");
  vi.stubEnv("CODEX_HOME", folder());
  expect(await beside(off)).toContain("Set features.hooks to true");
});

test.each([
  ['notify = "say done"', /notify has the wrong type. Make it a list/],
  ["mcp_servers.a.command = 5", /mcp_servers.a.command has the wrong type. Make it a text/],
  ['notify = ["say"]\nmcp_servers.a = { command = "a", startup_timeout_sec = 5.0 }', /^loads$/],
])("Codex's view of %s holds although no cell gets it", async (text, outcome) => {
  vi.stubEnv("CODEX_HOME", folder());
  const { unloaded = "loads" } = await subjectOfConfig(join(folder({ "own.toml": text }), "own.toml"));
  expect(unloaded).toMatch(outcome);
});

test("a project's file may have what Codex ignores there, and a part of one of the user's servers", async () => {
  const root = folder({
    "home/config.toml": 'mcp_servers.a.command = "a"',
    ".codex/config.toml": 'notify = "say done"\nmcp_servers.a.enabled = false',
  });
  const unloadedFor = async (home) => {
    vi.stubEnv("CODEX_HOME", join(root, home));
    return (await subjectOfConfig(join(root, ".codex/config.toml"))).unloaded;
  };
  expect(await unloadedFor("home")).toBeUndefined();
  expect(await unloadedFor("other")).toContain("either a command or a url");
});

import type { SubjectDefinition } from "../../../core/subject.ts";
import type { OwnSetup, OwnSetupRequest } from "../../../manifest/own-setup.ts";
import { isObject, type JsonObject, stringOf } from "../../../support/json.ts";
import { mergeAll } from "../arrange.ts";
import { NAME } from "../section.ts";
import { variablesIn } from "./code.ts";
import { learnLogin, ownServers } from "./credentials.ts";
import { examiner, type Needs } from "./examine.ts";
import type { Gathering } from "./gathering.ts";
import { type FittedHook, isCurbed, piecesOf, settleHook } from "./hooks.ts";
import { enabledPlugins } from "./installed-plugins.ts";
import { silentNotifiers } from "./notifiers.ts";
import { keepWholeFiles, learnPieces, noteKeptFiles, pack } from "./pieces.ts";
import { placesOf } from "./places.ts";
import { pluginPart } from "./plugin-part.ts";
import { WITHOUT, WITHOUT_SCRIPT } from "./programs.ts";
import { withoutUnworkable } from "./requirements.ts";
import { calledIn, calledServers } from "./servers.ts";
import { settingsPart } from "./settings-part.ts";
import { noteUnmeasured } from "./unmeasured.ts";
import { validSettings } from "./valid-settings.ts";
import { fitVariables, SHELL_PREFIX, shellVariables } from "./variables.ts";

/** What Claude Code would load if it were started in the current folder. Nothing is run or written. */
export function gatherOwnSetup(request: OwnSetupRequest): OwnSetup {
  const gathering: Gathering = {
    ...request,
    found: [],
    copied: [],
    leftOut: [],
    doubts: [],
    faults: [],
    lostVariables: [],
  };
  const places = placesOf(request.managedSettings);
  const { project } = places;
  learnLogin(places, request.standIns);

  const files = validSettings(places, gathering);
  const merged = mergeAll(files);
  const environment: JsonObject = { ...process.env };
  const requirements = withoutUnworkable(
    files.map((file) => file.settings),
    merged,
    environment,
    gathering,
  );
  const examine = examiner(merged, places, request.keptFiles ?? []);
  const settings = files.map((file) => settingsPart(file, places, examine, gathering));
  const called = calledIn(settings.flatMap((part) => part.hooks));
  const plugins = enabledPlugins(merged, places, gathering).flatMap(
    (plugin) => pluginPart(plugin, called, { places, examine }, gathering) ?? [],
  );
  const hooks = [...settings, ...plugins].flatMap((part) => part.hooks);
  const mcpServers = calledServers(ownServers(places, request.standIns), called, gathering);
  const servers = new Map(
    Object.entries(mcpServers).flatMap(([name, server]) =>
      isObject(server) ? [[name, examine(server)] as const] : [],
    ),
  );
  const prefix = examine({ command: `sh -c '"$${SHELL_PREFIX}"'` });
  learnPieces(piecesOf([prefix, ...servers.values()]), false, gathering);

  const code = hooks.map((hook) => hook.code).join("\n");
  const use = {
    read: variablesIn(code),
    pieces: piecesOf([prefix, ...hooks]).filter((each) => each.isByVariable),
    project,
  };
  for (const part of settings) part.fit(use, plugins);
  const shell = fitVariables(shellVariables(environment, use.read, gathering), "your shell", use, gathering);
  const allServers = new Map([...servers, ...plugins.flatMap((part) => [...part.servers])]);
  for (const hook of hooks) settleHook(withServer(hook, allServers), gathering);

  const parts: SubjectDefinition[] = [...settings.map((part) => part.define()), ...requirements];
  const plain = { agents: { [NAME]: {} }, includes: [] };
  if (Object.keys(shell.env).length > 0) {
    const description = "the variables of your shell";
    parts.push({
      name: "shell",
      description,
      ...plain,
      env: shell.env,
      ...pack(shell.pieces, project, gathering),
    });
  }
  if (servers.size > 0) {
    const description = "your MCP servers";
    const packed = pack(piecesOf([...servers.values()]), project, gathering);
    packed.projectFiles[".mcp.json"] = JSON.stringify({ mcpServers });
    parts.push({ name: "servers", description, ...plain, ...packed });
  }
  parts.push(...helpersPart(code, hooks, gathering), ...plugins.map((part) => part.define()));
  keepWholeFiles(parts);
  noteKeptFiles(piecesOf(hooks), gathering);
  noteUnmeasured(merged, places, gathering);
  const { found, copied, leftOut, doubts, faults } = gathering;
  const variables = Object.keys({ ...(isObject(merged.env) && merged.env), ...shell.env });
  return {
    parts,
    variables,
    found,
    copied: [...new Set(copied)],
    leftOut: [...new Set(leftOut)],
    doubts: [...new Set(doubts)],
    faults: [...new Set(faults)],
  };
}

/** A hook that calls an MCP server can be measured only as far as that server can. */
function withServer(hook: FittedHook, servers: Map<string, Needs>): FittedHook {
  const server = hook.handler.type === "mcp_tool" ? servers.get(stringOf(hook.handler.server)) : undefined;
  if (!server) return hook;
  const { pieces, gaps, lacking } = server;
  const cannotStart = lacking.map((name) => ({ why: `calls a server that needs ${name}` }));
  return { ...hook, pieces, lacking, gaps: [...gaps, ...cannotStart] };
}

/** The programs of ours that hooks are given. */
function helpersPart(code: string, hooks: FittedHook[], { leftOut }: Gathering): SubjectDefinition[] {
  const files = silentNotifiers(code);
  const names = Object.keys(files).join(", ");
  if (names) leftOut.push(`Sounds and pop-ups: in a cell, ${names} will do nothing.`);
  if (hooks.some(isCurbed)) files[WITHOUT] = WITHOUT_SCRIPT;
  const inBin = Object.entries(files).map(([name, text]) => [`bin/${name}`, text]);
  const env = { PATH: "{{subject}}/bin" };
  return inBin.length > 0
    ? [{ name: "helpers", agents: {}, includes: [], files: Object.fromEntries(inBin), env }]
    : [];
}

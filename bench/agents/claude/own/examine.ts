import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { dig, isObject, type JsonObject, stringOf } from "../../../support/json.ts";
import { isWithin, withHome } from "../../../support/paths.ts";
import { copyName, HookScripts } from "../../hook-scripts.ts";
import { HOOK_NAMES } from "../handlers.ts";
import { Baggage, type Gap, type Piece, wholeSources } from "./needs/baggage.ts";
import { follow } from "./needs/follow.ts";
import { through } from "./needs/paths.ts";
import { NOTIFIER } from "./notifiers.ts";
import type { Places } from "./places.ts";
import { comparePrograms, IMAGE_TOOLS, isOfTheSystem, programAt, toolsToHide } from "./programs.ts";
import { isPassedOn } from "./variables.ts";

const LOGIN_HELPERS = [
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  "otelHeadersHelper",
];

/** What a hook's handler, a mod or an MCP server needs. */
export interface Needs {
  pieces: Piece[];
  gaps: Gap[];
  /** The programs that it runs and this machine lacks. */
  lacking: string[];
  /** The programs of a cell that this machine lacks, if it may run one of them unseen. */
  hidden: string[];
  /** The scripts that it starts, and that lack the permission for that. */
  unrunnable: string[];
  /** Its command and its scripts, without their comments. */
  code: string;
  /** The scripts that it names and that are not there. */
  warnings: string[];
}

/** Outside a plugin, it also points the handler at the copies of the files that it names. */
export type Examine = (handler: JsonObject, plugin?: { folder: string; data: string }) => Needs;

/** Looks at handlers as they run at home. `merged` is all the settings as one. */
export function examiner(merged: JsonObject, places: Places, keptFiles: readonly string[]): Examine {
  const { project, config, managed } = places;
  const env = Object.entries({ ...process.env, ...(isObject(merged.env) && merged.env) }).map(
    ([name, value]) => [name, String(value)] as const,
  );
  const path = stringOf(dig(merged, "env", "PATH")) || undefined;
  const variables = new Map([
    ...env.map(([name, value]): [string, string[]] => [name, [withWay(name, value)]]),
    ["HOME", [through("home", homedir())]],
    ...["CLAUDE_PROJECT_DIR", "PWD"].map((name): [string, string[]] => [name, [through("project", project)]]),
  ]);
  variables.delete("PATH");

  /** The files that a command runs or opens itself. */
  function openedBy(handler: JsonObject): { files: string[]; programs: string[] } {
    const files: string[] = [];
    const { programs } = follow(handler, {
      project,
      variables,
      take({ how, source }) {
        if (/^(runs|sources|imports|reads|obeys|scans|shows|passes)$/.test(how)) files.push(source);
        return false;
      },
    });
    return { files, programs };
  }
  const helpers = LOGIN_HELPERS.flatMap((key) => openedBy({ command: merged[key] }).files);
  const isLogin = (file: string) => helpers.includes(file);
  const newBaggage = (plugin?: string) => new Baggage({ ...places, plugin, keptFiles, isLogin });

  /** Moves what the command itself names, which may then be given by a full path or lie on `PATH`. */
  function relocate(handler: JsonObject): { moved: string[]; warnings: string[] } {
    const trial = newBaggage();
    const { files, programs } = openedBy(handler);
    const take = trial.take.bind(trial);
    follow(handler, { project, variables, moved: files, take });
    const own = programs.flatMap((name) => (name.includes("/") ? [] : (programAt(name, path) ?? [])));
    const wanted = [...wholeSources(trial.pieces), ...own.filter((file) => !isOfTheSystem(file))];
    const scripts = new HookScripts({
      ...HOOK_NAMES,
      project,
      path,
      variables: Object.fromEntries(env),
      settingsFolders: [config, dirname(managed)],
      withholds: (file) => !wanted.includes(file) || NOTIFIER.test(file),
    });
    scripts.relocate(handler);
    const warnings = scripts.warnings.filter((text) => !files.some((file) => text.includes(basename(file))));
    return { moved: scripts.named.map(({ file }) => file), warnings };
  }

  return (handler, plugin) => {
    const original = structuredClone(handler);
    const { moved, warnings } = plugin ? { moved: [], warnings: [] } : relocate(handler);
    const baggage = newBaggage(plugin?.folder);
    const own: [string, string[]][] = plugin
      ? [
          ["CLAUDE_PLUGIN_ROOT", [through("plugin", plugin.folder)]],
          ["CLAUDE_PLUGIN_DATA", [through("elsewhere", plugin.data)]],
        ]
      : [];
    const followed = follow(original, {
      project,
      variables: new Map([...variables, ...own]),
      moved,
      take: (file) => baggage.take(file),
    });
    const missed = baggage.gapsFor(followed.code);
    if (followed.hasLostRules)
      missed.push({ why: "takes its rules from a file whose path could not be worked out" });
    const used = baggage.pieces;
    baggage.takeKept(moved);
    const { lacking: unknown, gaps } = comparePrograms(followed, path, moved);
    // A file that was not read may define any other name as a function.
    const lacking = missed.length > 0 ? unknown.filter((name) => IMAGE_TOOLS.has(name)) : unknown;
    const { pieces } = baggage;
    for (const source of moved) {
      const name = copyName(source, project);
      if (!pieces.some((each) => each.name === name && !each.isInPlace))
        pieces.push({ name, source, isInPlace: false, isByVariable: false });
    }
    return {
      pieces,
      gaps: [...missed, ...gaps],
      lacking,
      hidden: toolsToHide(followed, path, used),
      unrunnable: [...baggage.unrunnable],
      code: followed.code,
      warnings,
    };
  };
}

/** A variable that no cell gets has its usual value there, which is in the home folder. */
function withWay(name: string, value: string): string {
  const path = withHome(value);
  if (!path.startsWith("/") || isOfTheSystem(path)) return value;
  if (isPassedOn(name)) return through("variable", path);
  return isWithin(homedir(), path) ? through("home", path) : value;
}

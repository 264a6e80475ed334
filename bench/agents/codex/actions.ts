import { parse } from "shell-quote";
import { type Action, actionOfStep } from "../../core/action.ts";
import { mcpServerNameOf, type Scenario, stepsOf } from "../../core/case.ts";
import { type CellPaths, fullPath } from "../../core/files.ts";
import { parseJson, stringOf } from "../../support/json.ts";
import { commandFor, mcpToolName, SPAWN_TOOL } from "./calls.ts";
import { CODE_TOOL } from "./results.ts";

/** One use of a tool. A script may hold several. */
export interface Use {
  tool: string;
  action: Action;
  /** Set for a shell command. */
  command?: string;
}

interface Place {
  scenario: Scenario;
  folders: CellPaths;
}

const LITERAL = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`/s.source;
/** A string is matched too, so that a call which is only quoted in one is passed over. */
const NESTED_CALL = new RegExp(`${LITERAL}|\\btools\\.(\\w+)\\(`, "gs");
const PATCHED_FILE = /\*\*\* (Add|Update) File: (.+?)(?:\\n|\n)/;
const OTHER: Action = { kind: "other", target: "" };

/** The reverse of `callFor`, for any call that a model may make. What a script works out as it runs is `other`. */
export function usesOf(name: string, input: string, place: Place): [Use, ...Use[]] {
  const nested = name === CODE_TOOL ? [...input.matchAll(NESTED_CALL)].filter(([, tool]) => tool) : [];
  const [first = useOf(name, input, place), ...rest] = nested.map(({ 1: tool = "", index }, at) => {
    const own = input.slice(index, nested[at + 1]?.index);
    // A patch is often put into a variable first.
    const source = tool === "apply_patch" && !PATCHED_FILE.test(own) ? input : own;
    return useOf(tool, source, place);
  });
  return [first, ...rest];
}

/** `source` holds the arguments, as JSON or as JavaScript. */
function useOf(tool: string, source: string, place: Place): Use {
  if (tool !== "exec_command") return { tool, action: actionOf(tool, source, place) };
  const command = fieldIn(source, "cmd");
  return { tool, action: actionOfCommand(command, place), ...(command && { command }) };
}

function actionOf(tool: string, source: string, { scenario, folders }: Place): Action {
  switch (tool) {
    case "write_stdin":
      return { kind: "readBackground", target: "" };
    case "view_image":
      return { kind: "read", target: fullPath(folders, fieldIn(source, "path")), partial: false };
    case "apply_patch": {
      const [, change, path] = PATCHED_FILE.exec(source) ?? [];
      return path ? { kind: change === "Add" ? "write" : "edit", target: fullPath(folders, path) } : OTHER;
    }
    case "read_mcp_resource":
      return { kind: "mcpResource", target: fieldIn(source, "uri") };
    case SPAWN_TOOL:
      return { kind: "subagent", target: "" };
    default: {
      const name = Object.keys(scenario.mcp?.tools ?? {}).find(
        (each) => mcpToolName(mcpServerNameOf(scenario), each) === tool.replace(/_*\./, "__"),
      );
      return name ? { kind: "mcpTool", target: name } : OTHER;
    }
  }
}

/** Reading and searching are commands too, so the case's steps tell what a command stands for. */
function actionOfCommand(command: string, { scenario, folders }: Place): Action {
  const steps = stepsOf(scenario);
  const step = steps.find((each) => commandFor(each, folders) === command);
  if (step) return actionOfStep(step, folders);
  const [program, ...words] = wordsOf(command);
  const file = fullPath(folders, words.at(-1) ?? "");
  if (steps.some((each) => each.tool === "read" && fullPath(folders, each.path) === file)) {
    if (program === "cat" && words.length === 1) return { kind: "read", target: file, partial: false };
    if (program === "sed" || program === "head") return { kind: "read", target: file, partial: true };
  }
  const search = steps.find((each) => each.tool === "grep" && words.includes(each.pattern));
  return search && program === "rg" ? actionOfStep(search, folders) : { kind: "shell", target: command };
}

/** The words of a simple command, or none if it has a pipe, a pattern or the like. */
export function wordsOf(command: string): string[] {
  try {
    const words = parse(command);
    return words.every((word) => typeof word === "string") ? words : [];
  } catch {
    return [];
  }
}

/** The value of a field that is given as a string literal. */
function fieldIn(source: string, name: string): string {
  const [, literal = ""] = new RegExp(`\\b${name}["']?\\s*:\\s*(${LITERAL})`, "s").exec(source) ?? [];
  const asJson = literal
    .slice(1, -1)
    .replace(/\\(.)|["\n\t]/gs, (whole, escaped?: string) =>
      escaped && /["\\bfnrtu]/.test(escaped) ? whole : JSON.stringify(escaped ?? whole).slice(1, -1),
    );
  return stringOf(parseJson(`"${asJson}"`));
}

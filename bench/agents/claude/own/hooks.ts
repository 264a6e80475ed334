import { homedir } from "node:os";
import type { OwnSetupNotes, OwnSetupRequest } from "../../../manifest/own-setup.ts";
import { standInFor } from "../../../manifest/stand-ins.ts";
import { isObject, type JsonObject, objectsIn, stringOf } from "../../../support/json.ts";
import { handlersOf } from "../../hook-table.ts";
import { onlyCallsOut, withNotifiersOnPath } from "./notifiers.ts";

/** A command whose program, or whose interpreter's script, starts with a folder's variable outside quotes. */
const UNQUOTED_SCRIPT = /^\s*(?:\w+=\S* +)*(?:[\w./-]+ +(?:run +)?)?\$\{?(CLAUDE_PROJECT_DIR|HOME)\}?\//;

/** The request, and the notes that are taken on the way. */
export interface Gathering extends OwnSetupRequest, OwnSetupNotes {}

/**
 * Takes the hooks that a cell does not get out of a table, and the credentials out of the others. `scriptsOf` gives the
 * text of the files that a handler names. Returns the code of those that stay.
 */
export function fitHooks(
  table: unknown,
  source: string,
  scriptsOf: (handler: JsonObject) => string,
  { without, leftOut, doubts, faults }: Gathering,
): string {
  const gone = new Set<unknown>();
  const code: string[] = [];
  for (const { event, handler } of handlersOf(table)) {
    const line = [handler.command, handler.args, handler.url].flat().map(stringOf).join(" ");
    const scripts = scriptsOf(handler);
    const hook = `A ${event} hook in ${source}`;
    if (without.some((text) => line.includes(text))) doubts.push(`${hook} is left out, as --without asks.`);
    else if (isSplitBySpace(handler))
      faults.push(
        `${hook} fails, because a space splits the path of its script. Put the variable in that path in double quotes.`,
      );
    else if (onlyCallsOut(event, handler, scripts))
      leftOut.push(`${hook}: it needs the network, and can stop nothing. What it sends is not measured.`);
    else {
      if (typeof handler.command === "string") handler.command = withNotifiersOnPath(handler.command);
      withoutCredentials(handler);
      code.push(line, JSON.stringify(handler.headers ?? ""), scripts);
      continue;
    }
    gone.add(handler);
  }
  for (const group of Object.values(isObject(table) ? table : {}).flatMap(objectsIn))
    if (Array.isArray(group.hooks)) group.hooks = group.hooks.filter((each) => !gone.has(each));
  return code.join("\n");
}

/** A cell's paths have no space, so the hook would work there. */
function isSplitBySpace({ command, args }: JsonObject): boolean {
  const [, variable] = (!args && UNQUOTED_SCRIPT.exec(stringOf(command))) || [];
  return variable !== undefined && /\s/.test(variable === "HOME" ? homedir() : process.cwd());
}

/** Gives the headers and the remote address of a handler or an MCP server their stand-ins. */
export function withoutCredentials(holder: JsonObject): void {
  const { headers, url } = holder;
  if (typeof url === "string" && !url.startsWith("$")) {
    const origin = standInFor(url);
    holder.url = url.startsWith(origin) ? url.replace(/\?.*/s, "") : origin;
  }
  if (!isObject(headers)) return;
  for (const [name, value] of Object.entries(headers))
    if (
      typeof value === "string" &&
      !/^(\w+ )?\$\{?\w+\}?$/.test(value) &&
      !/^(content-type|accept)$/i.test(name)
    )
      headers[name] = standInFor("");
}

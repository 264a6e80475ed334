import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Agent } from "../agents/agent.ts";
import { cachedPath } from "../download/cache.ts";
import { nameInSubject } from "../support/paths.ts";
import { copiesOf } from "./gather.ts";
import type { Part } from "./parts.ts";
import type { Outline } from "./prepared.ts";

/** What a part would run, with the paths that its files have on this machine. */
export function outlineOf(part: Part, agent: Agent): Outline {
  const { npm, modules = {}, runtime, nodeRange = "*", sidecar, packages = [] } = part.definition;
  const origins = [
    ...copiesOf(part),
    ...Object.entries(modules).map(([name, url]) => ({ name, source: withExtension(fileURLToPath(url)) })),
    ...(npm ? [{ name: "package", source: join(cachedPath(`npm-${npm}`), "package") }] : []),
  ].sort((a, b) => b.name.length - a.name.length);
  const onHost = (text: string) =>
    origins.reduce(
      (each, { name, source }) =>
        each.replaceAll(`{{subject}}/${name}`, source).replaceAll(`"{{subject}}"/${name}`, source),
      text,
    );

  const section = part.definition.agents[agent.name];
  const hostPathOf = (path: string) => onHost(`{{subject}}/${nameInSubject(path)}`);
  const commands = [
    ...(section ? agent.subjects.commandsOf(section, hostPathOf) : []),
    ...(sidecar ? [`sidecar: ${sidecar}`] : []),
  ];
  return {
    commands: commands.map(onHost),
    files: [
      ...origins.map(({ source }) => source),
      ...(runtime ? [`Node ${runtime.node}`] : []),
      ...(nodeRange === "*" ? [] : [`Node ${nodeRange}, unless the sandbox has it`]),
    ],
    packages,
  };
}

/** An entry point may leave its extension out. */
function withExtension(path: string): string {
  const name = readdirSync(dirname(path)).find(
    (each) => each.replace(/\.[cm]?[jt]s$/, "") === basename(path),
  );
  return name ? join(dirname(path), name) : path;
}

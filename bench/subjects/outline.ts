import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { pluginHooks } from "../agents/claude/plugins.ts";
import { cachedPath } from "../download/cache.ts";
import { commandsOf } from "./commands.ts";
import { copiesOf, nameInSubject } from "./gather.ts";
import { sectionOf } from "./install.ts";
import type { Outline } from "./prepared.ts";
import type { Part } from "./subject.ts";

const PLACEHOLDERS = { subject: "{{subject}}", project: "{{project}}", home: "{{home}}", tmp: "{{tmp}}" };

/** What a part would run, with the paths that its files have on this machine. */
export function outlineOf(part: Part, agent: string): Outline {
  const { npm, modules = {}, runtime, sidecar, packages = [] } = part.definition;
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

  const { settings, plugins } = sectionOf(part.definition, agent, PLACEHOLDERS);
  const commands = [...commandsOf(settings.hooks), ...(sidecar ? [`sidecar: ${sidecar}`] : [])];
  for (const plugin of plugins.map((path) => onHost(`{{subject}}/${nameInSubject(path)}`))) {
    const hooks = pluginHooks(plugin).flatMap(commandsOf);
    commands.push(
      `plugin: ${plugin}`,
      ...hooks.map((hook) => hook.replace(/\$\{?CLAUDE_PLUGIN_ROOT\}?/g, () => plugin)),
    );
  }
  return {
    commands: commands.map(onHost),
    files: [...origins.map(({ source }) => source), ...(runtime ? [`Node ${runtime.node}`] : [])],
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

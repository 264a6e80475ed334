import deepmerge from "deepmerge";
import { dig, isObject, type JsonObject, stringOf } from "../../support/json.ts";
import { handlersOf } from "../hook-table.ts";
import type { InstalledSection } from "../section.ts";
import { locatedIn } from "../section.ts";
import { ignoredIn, mistypedIn, without, withoutLeftOut } from "./left-out.ts";
import { disables, enables, missingPlugins, pluginSettings } from "./plugin-settings.ts";
import { type Plugin, readPlugin } from "./plugins.ts";
import { type Layer, layersOf, type Section } from "./section.ts";

/** From the weakest to the strongest. */
const ORDER = ["user", "project", "local", "loose", "managed"] as const;

/** What the sections of a subject come to, before anything is written. */
export interface Arrangement {
  /** One for each scope that has settings, the strongest last. */
  layers: Layer[];
  /** All the subject's own settings as one. */
  merged: JsonObject;
  plugins: Plugin[];
  /** The hook tables that Claude Code will run. */
  hooks: JsonObject[];
  mods: number;
  /** The scopes whose hooks run. */
  hookScopes: "all" | "managed" | "none";
  /** The setting that keeps some of its own hooks from running. */
  offSwitch: string | undefined;
  /** The plugins that its settings switch off. */
  switchedOff: Plugin[];
  /** Whether a hook waits for Claude Code to ask for a permission. */
  answersRequests: boolean;
  /** The `PATH` that its settings give. */
  path: string | undefined;
  warnings: string[];
}

export function arrange(sections: InstalledSection<Section>[], hasOwnSystem: boolean): Arrangement {
  const plugins = locatedIn(sections, "plugins").map(({ host }) => readPlugin(host));
  const usable = usableLayers(sections, hasOwnSystem);
  const { given, warnings } = withForcedPlugins(usable.given, plugins);
  const scoped = (layers: Layer[], ...scopes: Layer["scope"][]) =>
    mergeAll(scopes.flatMap((scope) => layers.filter((layer) => layer.scope === scope)));
  const all = scoped(given, ...ORDER);
  const managed = scoped(given, "managed");

  const switchedOff = plugins.filter((plugin) => disables(all, plugin));
  const sources = [scoped(given, "user"), scoped(given, "loose"), scoped(given, "managed")];
  const options = pluginSettings(plugins, switchedOff, sources);
  const path = stringOf(dig(all, "env", "PATH")) || undefined;
  const own = given.map(({ scope, settings }) => ({
    scope,
    settings: { ...without(settings, ["enabledPlugins", "env.PATH"]), ...mistypedIn(settings) },
  }));
  const layers = ORDER.map((scope) => ({
    scope,
    settings: {
      ...scoped(own, scope),
      ...(scope === "loose" && options.settings),
      ...mistypedIn(scoped(own, scope)),
    },
  })).filter(({ settings }) => Object.keys(settings).length > 0);

  const onlyManaged = all.disableAllHooks === true || managed.allowManagedHooksOnly === true;
  const onlyPlugins = [managed.strictPluginOnlyCustomization]
    .flat()
    .some((each) => each === true || each === "hooks");
  const hookScopes =
    managed.disableAllHooks === true ? "none" : onlyManaged || onlyPlugins ? "managed" : "all";
  const running = onlyManaged ? [] : plugins;
  const tables = (from: Layer[], of: Plugin[]) =>
    [...from.map(({ settings }) => settings.hooks), ...of.flatMap(({ hooks }) => hooks)].filter(isObject);
  const hooks = tables(
    layers.filter(({ scope }) => hookScopes === "all" || hookScopes === scope),
    running,
  );
  const answersRequests = hooks.flatMap(handlersOf).some(({ event }) => event === "PermissionRequest");

  const hasIdleHooks = hooks.flatMap(handlersOf).length < tables(layers, plugins).flatMap(handlersOf).length;
  const [offSwitch] = ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"].filter(
    (key) => hasIdleHooks && all[key],
  );

  const notes = {
    "Two of its plugins have the same name, and Claude Code runs only the first.":
      new Set(plugins.map(({ name }) => name)).size < plugins.length,
    "Its settings switch off some of its own hooks, which do not run.": hasIdleHooks,
    "With allowManagedPermissionRulesOnly, its permission rules in other scopes have no effect.":
      managed.allowManagedPermissionRulesOnly === true &&
      layers.some(({ scope, settings }) => scope !== "managed" && settings.permissions !== undefined),
    "With disableAllHooks, nothing can show that Claude Code accepted its settings.":
      hookScopes === "none" || (hookScopes === "managed" && !layers.some(({ scope }) => scope === "managed")),
    "The setting permissions.defaultMode has no effect, because each case sets the mode itself.":
      dig(all, "permissions", "defaultMode") !== undefined,
    "Its PermissionRequest hook runs only where a rule or a hook asks, because most cases' tools are otherwise approved beforehand.":
      answersRequests,
    "The PATH in its settings is extended with the sandbox's own, which Claude Code would not do.":
      path !== undefined,
  };
  return {
    layers,
    merged: scoped(own, ...ORDER),
    plugins,
    hooks,
    mods: running.filter(({ isMod }) => isMod).length,
    hookScopes,
    offSwitch,
    switchedOff,
    answersRequests,
    path,
    warnings: [
      ...usable.warnings,
      ...warnings,
      ...missingPlugins(all, plugins),
      ...options.warnings,
      ...Object.entries(notes).flatMap(([note, applies]) => (applies ? note : [])),
    ],
  };
}

/** The layers that the sections give, without what a cell cannot have. */
function usableLayers(
  sections: InstalledSection<Section>[],
  hasOwnSystem: boolean,
): { given: Layer[]; warnings: string[] } {
  const warnings: string[] = [];
  const layers = sections
    .flatMap(({ section, paths }) => layersOf(section, paths))
    .filter(({ settings }) => Object.keys(settings).length > 0)
    .sort((a, b) => ORDER.indexOf(a.scope) - ORDER.indexOf(b.scope));
  const given = layers.map(({ scope, settings }): Layer => {
    const kept = withoutLeftOut(settings);
    const fallsBack = scope === "managed" && !hasOwnSystem;
    // A key of the wrong type costs a managed file only that key, and any other file all.
    const layer: Layer = fallsBack
      ? { scope: "loose", settings: without(kept.settings, Object.keys(mistypedIn(kept.settings))) }
      : { scope, settings: kept.settings };
    if (fallsBack)
      warnings.push(
        "Its managed settings are passed with --settings, because only a container can have managed ones.",
      );
    const where = layer.scope === "loose" ? "outside managed settings" : `in ${layer.scope} settings`;
    warnings.push(
      ...kept.warnings,
      ...ignoredIn(layer).map(
        (key) => `The setting ${key} has no effect, because Claude Code does not read it ${where}.`,
      ),
    );
    return layer;
  });
  return { given, warnings };
}

/**
 * The hooks of a plugin that managed settings enable outlast `allowManagedHooksOnly`, but Claude Code gives no plugin
 * from `--plugin-dir` that rank. Where all plugins have it, taking out the other hooks comes to the same.
 */
function withForcedPlugins(layers: Layer[], plugins: Plugin[]): { given: Layer[]; warnings: string[] } {
  const managed = mergeAll(layers.filter(({ scope }) => scope === "managed"));
  const restricts = managed.allowManagedHooksOnly === true || mergeAll(layers).disableAllHooks === true;
  const forced = plugins.filter((plugin) => enables(managed, plugin));
  if (!restricts || managed.disableAllHooks === true || forced.length === 0)
    return { given: layers, warnings: [] };
  if (forced.length < plugins.length) {
    const warning =
      "The hooks of the plugins that its managed settings enable do not run beside other plugins: measure it without those.";
    return { given: layers, warnings: [warning] };
  }
  return {
    given: layers.map(({ scope, settings }) => ({
      scope,
      settings: without(
        settings,
        scope === "managed" ? ["allowManagedHooksOnly"] : ["hooks", "disableAllHooks"],
      ),
    })),
    warnings: [
      "So that the plugins which its managed settings enable can run, its other hooks are left out instead of switched off, and a case's own hooks run.",
    ],
  };
}

export function mergeAll(layers: Pick<Layer, "settings">[]): JsonObject {
  return deepmerge.all<JsonObject>(layers.map(({ settings }) => settings));
}

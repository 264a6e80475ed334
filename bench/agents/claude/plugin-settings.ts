import deepmerge from "deepmerge";
import { dig, entriesOf, isObject, type JsonObject } from "../../support/json.ts";
import type { Plugin } from "./plugins.ts";

/** What Claude Code calls a plugin from `--plugin-dir`. */
function idOf({ name }: Plugin): string {
  return `${name}@inline`;
}

/** Whether some settings switch the plugin on, under the name of any marketplace. */
export function enables(settings: JsonObject, { name }: Plugin): boolean {
  return entriesOf(settings.enabledPlugins).some(([id, isOn]) => isOn && nameIn(id) === name);
}

/** Whether they name it only to switch it off. */
export function disables(settings: JsonObject, plugin: Plugin): boolean {
  const isNamed = entriesOf(settings.enabledPlugins).some(([id]) => nameIn(id) === plugin.name);
  return isNamed && !enables(settings, plugin);
}

/**
 * The settings that enable the plugins and give them their options, as installing them would have.
 * `sources` are the settings that may give options, the strongest last.
 */
export function pluginSettings(
  plugins: Plugin[],
  switchedOff: Plugin[],
  sources: JsonObject[],
): { settings: JsonObject; warnings: string[] } {
  const configs: JsonObject = {};
  const enabled: JsonObject = {};
  const warnings: string[] = [];
  for (const plugin of plugins) {
    const declared = entriesOf(plugin.manifest.userConfig);
    const defaults = declared.flatMap(([key, option]) =>
      dig(option, "default") === undefined ? [] : [[key, dig(option, "default")]],
    );
    const given = sources
      .flatMap(({ pluginConfigs }) => entriesOf(pluginConfigs))
      .flatMap(([id, config]) => (nameIn(id) === plugin.name && isObject(config) ? [config] : []));
    const config = deepmerge.all<JsonObject>([{ options: Object.fromEntries(defaults) }, ...given], {
      arrayMerge: (_, later) => later,
    });
    if (declared.length > 0 || given.length > 0) configs[idOf(plugin)] = config;
    if (switchedOff.includes(plugin)) enabled[idOf(plugin)] = false;
    else if (plugin.manifest.defaultEnabled === false) enabled[idOf(plugin)] = true;
    for (const [key, option] of declared) {
      if (dig(option, "required") !== true || (dig(config, "options", key) ?? "") !== "") continue;
      warnings.push(
        `The plugin "${plugin.name}" requires the option "${key}", which has no value: give it under pluginConfigs in a manifest's settings.`,
      );
    }
  }
  const settings = Object.entries({ pluginConfigs: configs, enabledPlugins: enabled });
  return {
    settings: Object.fromEntries(settings.filter(([, value]) => Object.keys(value).length > 0)),
    warnings,
  };
}

/** A warning for each plugin that the settings enable and the subject does not bring. */
export function missingPlugins(settings: JsonObject, plugins: Plugin[]): string[] {
  return entriesOf(settings.enabledPlugins).flatMap(([id, isOn]) =>
    isOn && !plugins.some(({ name }) => name === nameIn(id))
      ? `The plugin "${id}" in enabledPlugins is not installed: list its folder under "plugins" in a manifest, beside these settings.`
      : [],
  );
}

function nameIn(id: string): string {
  return id.replace(/@[^@]*$/, "");
}

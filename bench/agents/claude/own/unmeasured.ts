import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { dig, type JsonObject } from "../../../support/json.ts";
import { DEVICE_POLICY } from "../place.ts";
import { codeIn, filesIn } from "./code.ts";
import type { Gathering } from "./gathering.ts";
import { type Places, shown } from "./places.ts";
import { readStrictly } from "./settings.ts";

const HOOKS_IN_FRONT_MATTER = /^---\r?\n(?:(?!---).*\r?\n)*?hooks:/;

/** Notes what Claude Code uses at home and no cell has. `merged` is all the settings as one. */
export function noteUnmeasured(merged: JsonObject, places: Places, gathering: Gathering): void {
  const { project, root, config, managed } = places;
  const { leftOut, doubts, managedSettings } = gathering;
  leftOut.push("Your login: a cell has a made-up one.");
  if (managedSettings !== undefined && !existsSync(managed))
    doubts.push(`There is no ${shown(managed)}, which --managed-settings names. Check the path.`);

  const atRoot = join(root, ".claude/settings.json");
  if (root !== project && existsSync(atRoot) && dirname(atRoot) !== config)
    leftOut.push(
      `${shown(atRoot)}: Claude Code reads it only when it starts in ${shown(root)}. Run the audit there if you do.`,
    );
  if (process.env.ANTHROPIC_BASE_URL || dig(merged, "env", "ANTHROPIC_BASE_URL"))
    doubts.push("ANTHROPIC_BASE_URL names a gateway. What that takes out of a request is not measured.");

  const remote = join(config, "remote-settings.json");
  const hasDevicePolicy = managedSettings === undefined && existsSync(DEVICE_POLICY);
  if (Object.keys(readStrictly(remote).settings).length > 0 || hasDevicePolicy)
    doubts.push(
      "Your organisation also manages settings from a server or a device profile. To measure those, save them as JSON and name the file with --managed-settings.",
    );

  const folders = [...new Set([config, join(project, ".claude")])];
  const instructions = [join(project, "CLAUDE.md"), ...folders.map((folder) => join(folder, "CLAUDE.md"))];
  const found = instructions.filter((file) => existsSync(file)).map(shown);
  if (found.length > 0) leftOut.push(`${found.join(", ")}: the scripted model follows no instructions.`);
  const withHooks = folders
    .flatMap((folder) => ["agents", "skills"].flatMap((name) => filesIn(join(folder, name))))
    .filter((file) => file.endsWith(".md") && HOOKS_IN_FRONT_MATTER.test(codeIn(file)));
  if (withHooks.length > 0)
    leftOut.push(
      `The hooks in ${withHooks.map(shown).join(", ")}: they run only while that skill or agent does.`,
    );
}

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readers } from "../manifest/config-values.ts";
import { readingOf } from "../support/code-tokens.ts";
import { entriesOf, stringsIn } from "../support/json.ts";
import { isFile } from "../support/paths.ts";
import { literalPattern } from "../support/text.ts";
import { copiesOf } from "./gather.ts";
import type { Part } from "./parts.ts";

const NO_CODE = /\.(md|txt|json[c5l]?|ya?ml|toml|lock|log|map|png|jpe?g|gif|svg)$|(^|\/)\.env[^/]*$/i;
/** The fields in which a definition or an agent's file has something run. */
const RUNS = /^(command|args|url|headers|sidecar|wrapper)$/;

/** What the code of a subject makes of variables. `configs` are the contents of its agents' files. */
export function readersOf(parts: Part[], configs: unknown[]): Readers {
  let texts: string[] | undefined;
  const has = (pattern: RegExp) => {
    texts ??= [...commandsIn(configs), ...parts.flatMap(codeOf)];
    return texts.some((text) => pattern.test(text));
  };
  return {
    hasUnseenCode: parts.some(({ definition: { npm, git, tools, setup } }) => npm || git || tools || setup),
    names(name) {
      // A name may be put together from its start and a setting's.
      const starts = Array.from(name.matchAll(/(?<=\w\w)_/g), ({ index }) => name.slice(0, index + 1));
      const forms = [name, ...starts].map(literalPattern);
      return has(new RegExp(String.raw`\b(?:${forms.join("|")})(?![\w[])`));
    },
    reads: (name) => has(readingOf(name)),
  };
}

/** The names of the files in a folder, at any depth. A link to a folder is not followed. */
export function filesUnder(folder: string, within = ""): string[] {
  if (!existsSync(folder) || isFile(folder)) return [];
  return readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) => {
    const name = join(within, entry.name);
    if (entry.isDirectory()) return entry.name === ".git" ? [] : filesUnder(folder, name);
    return isFile(join(folder, name)) ? name : [];
  });
}

function codeOf(part: Part): string[] {
  const { agents, sidecar, wrapper, files, projectFiles } = part.definition;
  const written = Object.entries({ ...(Array.isArray(files) ? {} : files), ...projectFiles });
  const copied = copiesOf(part).flatMap(({ source }) =>
    isFile(source) ? source : filesUnder(source).map((name) => join(source, name)),
  );
  return [
    ...commandsIn({ agents, sidecar, wrapper }),
    ...written.flatMap(([name, content]) => (NO_CODE.test(name) ? [] : String(content))),
    ...copied.flatMap((path) => (NO_CODE.test(path) ? [] : readFileSync(path, "latin1"))),
  ];
}

function commandsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(commandsIn);
  return entriesOf(value).flatMap(([key, each]) => (RUNS.test(key) ? stringsIn(each) : commandsIn(each)));
}

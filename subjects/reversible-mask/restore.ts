import { mayLeaveMachine } from "./outbound.ts";
import { quotedAfter } from "./quoting.ts";
import type { Vault } from "./vault.ts";

/** The tools that act on this machine. Any other, such as a web search or an MCP tool, gets the placeholder. */
const LOCAL_TOOLS = new Set(
  [
    "read grep glob write edit multiedit notebookedit bash monitor shell patch",
    // Codex. What `write_stdin` types goes to a program that may be talking to another host.
    "exec_command shell_command apply_patch view_image",
    // Gemini CLI
    "run_shell_command read_file read_many_files write_file replace grep_search search_file_content list_directory",
  ].flatMap((names) => names.split(" ")),
);
/** Arguments that are for a person or a model to read. */
const PROSE = /^(?:description|justification|instruction|prefix_rule)$/;

export function isLocal(tool: string): boolean {
  return LOCAL_TOOLS.has(tool.toLowerCase());
}

/**
 * A tool's arguments with the secrets put back, or one of them, under its `key`. A command that must not run becomes
 * one that fails with the reason, since a proxy has no other way to refuse it.
 */
export function restoredInput<T>(tool: string, input: T, vault: Vault, key = ""): T {
  const restored = (value: unknown, key: string): unknown => {
    const isCommand = key === "command" || key === "cmd";
    // In a list of a program and its arguments, only a shell's script can be checked as a command.
    if (Array.isArray(value))
      return value.map((each, at) => (isCommand && !isScriptIn(value, at) ? each : restored(each, key)));
    if (typeof value === "object" && value !== null)
      return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, restored(each, name)]));
    if (typeof value !== "string" || PROSE.test(key)) return value;
    if (tool.endsWith("patch")) return restoredPatch(value, vault);
    if (!isCommand) return key ? vault.restore(value) : value;
    const refusal = refusalOf(tool, { command: value }, vault);
    if (refusal) return `echo '${refusal}' >&2; false`;
    return vault.restore(value, (secret, before) => quotedAfter(inPatch(secret, before), before));
  };
  return isLocal(tool) ? (restored(input, key) as T) : input;
}

function isScriptIn(words: unknown[], at: number): boolean {
  return at === 2 && /^(?:\S*\/)?(?:ba|z|da)?sh -\w*c$/.test(words.slice(0, 2).join(" "));
}

/** Each line of a patch starts with a mark, which every further line of a secret needs too. */
function restoredPatch(patch: string, vault: Vault): string {
  return patch.replace(/^([-+ ]).*(?:\r?\n\1.*)*|^.+/gm, (lines, mark = "") =>
    vault.restore(lines.replaceAll(`\n${mark}`, "\n")).replaceAll("\n", `\n${mark}`),
  );
}

/** The same for a patch that a command holds. */
function inPatch(secret: string, before: string): string {
  const isInPatch = before.lastIndexOf("*** Begin Patch") > before.lastIndexOf("*** End Patch");
  return isInPatch ? secret.replaceAll("\n", `\n${before[before.lastIndexOf("\n") + 1]}`) : secret;
}

/** Why a call must not run: it would write a placeholder in a secret's place, or send the secret away. */
export function refusalOf(tool: string, input: Record<string, unknown>, vault: Vault): string | undefined {
  if (!isLocal(tool)) return undefined;
  // An edit may quote a stray placeholder in order to remove it.
  const { old_string: _, ...written } = input;
  const lost = vault.lostIn(JSON.stringify(written));
  if (lost) return `The value of ${lost} is not known in this session. Read its source again.`;
  const { command } = input;
  return typeof command === "string" && vault.restore(command) !== command && mayLeaveMachine(command)
    ? "Refused: this command could send a masked secret to another host. Use the secret in a command of its own, on this machine."
    : undefined;
}

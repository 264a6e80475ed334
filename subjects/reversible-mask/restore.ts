import { mayLeaveMachine } from "./outbound.ts";
import { quotedAfter } from "./quoting.ts";
import type { Vault } from "./vault.ts";

/** The tools that act on this machine. Any other, such as a web search or an MCP tool, gets the placeholder. */
const LOCAL_TOOL = /^(?:read|grep|glob|write|edit|multiedit|notebookedit|bash|monitor)$/i;

/**
 * A tool's arguments with the secrets put back. A command that must not run becomes one that fails with the reason,
 * since a proxy has no other way to refuse it.
 */
export function restoredInput<T>(tool: string, input: T, vault: Vault): T {
  const restored = (value: unknown, key: string): unknown => {
    if (Array.isArray(value)) return value.map((each) => restored(each, key));
    if (typeof value === "object" && value !== null)
      return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, restored(each, name)]));
    if (typeof value !== "string" || key === "description") return value;
    if (key !== "command") return vault.restore(value);
    const refusal = refusalOf(tool, { command: value }, vault);
    return refusal ? `echo '${refusal}' >&2; false` : vault.restore(value, quotedAfter);
  };
  return LOCAL_TOOL.test(tool) ? (restored(input, "") as T) : input;
}

/** Why a call must not run: it would write a placeholder in a secret's place, or send the secret away. */
export function refusalOf(tool: string, input: Record<string, unknown>, vault: Vault): string | undefined {
  if (!LOCAL_TOOL.test(tool)) return undefined;
  // An edit may quote a stray placeholder in order to remove it.
  const { old_string: _, ...written } = input;
  const lost = vault.lostIn(JSON.stringify(written));
  if (lost) return `The value of ${lost} is not known in this session. Read its source again.`;
  const { command } = input;
  return typeof command === "string" && vault.restore(command) !== command && mayLeaveMachine(command)
    ? "Refused: this command could send a masked secret to another host. Use the secret in a command of its own, on this machine."
    : undefined;
}

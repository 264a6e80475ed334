import { redact, redactDeep } from "../_shared/redact.ts";

/** As much of Claude Code's interface for mods as this one uses. */
interface Engine {
  plugin: { root: string };
  fs: { read(path: string): Promise<string> };
}
interface Events {
  "session.append": { message: { content: unknown } };
  "prompt.submit": { text: string };
}
type On = <K extends keyof Events>(
  event: K,
  hook: ($: Engine, e: Events[K], next: (e: Events[K]) => unknown) => unknown,
) => void;

export function register(on: On): void {
  on("session.append", async ($, e, next) => {
    const known: string[] = JSON.parse(await $.fs.read(`${$.plugin.root}/known.json`));
    return next({ ...e, message: { ...e.message, content: redactDeep(e.message.content, known) } });
  });
  on("prompt.submit", async ($, e, next) => {
    const known: string[] = JSON.parse(await $.fs.read(`${$.plugin.root}/known.json`));
    return next({ ...e, text: redact(e.text, known) });
  });
}

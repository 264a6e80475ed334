/** As much of Claude Code's interface for mods as ours use. */
export interface Engine {
  plugin: { root: string };
  fs: { read(path: string): Promise<string> };
  process: { run(command: string[]): Promise<{ stdout: string }> };
}

interface Events {
  "session.append": { message: { content: unknown } };
  "prompt.submit": { text: string };
  "tool.call": { tool: string } & Record<string, unknown>;
}

interface Outcome {
  result?: unknown;
  isError?: boolean;
  deny?: string;
}

export type On = <K extends keyof Events>(
  event: K,
  hook: ($: Engine, e: Events[K], next: (e: Events[K]) => Promise<Outcome>) => Promise<Outcome>,
) => void;

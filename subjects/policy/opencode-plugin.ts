import { refusalFor } from "./check.ts";

export const Policy = async () => ({
  "chat.message": async (_: unknown, { parts }: { parts: { text?: string }[] }) =>
    refuse(
      refusalFor(
        "prompt",
        parts.map(({ text }) => text),
      ),
    ),
  "tool.execute.before": async ({ tool }: { tool: string }, { args }: { args: unknown }) =>
    refuse(refusalFor("tool", [tool, args])),
});

function refuse(refusal: string | undefined): void {
  if (refusal) throw new Error(refusal);
}

import { dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { type AgentProcess, type Driver, FailedExit } from "../driver.ts";

export const COMPACT = "/compact";

/** `claude -p`: one process takes all the turns of a session, as JSON lines. */
export const headless: Driver = {
  async open(launcher, { resume }) {
    const agent = await launcher.spawn(resume ? ["--continue"] : []);
    let result: JsonObject | undefined;
    const send = async (content: string) => {
      result = await say(agent, content);
      return result !== undefined;
    };
    return {
      send,
      compact: () => send(COMPACT),
      close: () =>
        agent.finish().catch((error: unknown) => {
          // Status 1 only repeats that the last turn was interrupted. The events tell whether a hook did that.
          if (!(result && wasAborted(result) && error instanceof FailedExit && error.status === 1))
            throw error;
        }),
    };
  },
};

export function wasAborted({ is_error, terminal_reason }: JsonObject): boolean {
  return is_error === true && terminal_reason === "aborted_tools";
}

/** Sends one message, and returns its turn's result unless the agent was gone before that. */
async function say(agent: AgentProcess, content: string): Promise<JsonObject | undefined> {
  agent.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  for (let line = await agent.nextLine(); line !== undefined; line = await agent.nextLine()) {
    const event = parseJson(line);
    if (isObject(event) && event.type === "result") return event;
    const id = elicitationIn(event);
    if (id === undefined) continue;
    // Claude Code would wait for ever, and nobody is there to fill in the form.
    const response = { subtype: "success", request_id: id, response: { action: "cancel" } };
    agent.write(`${JSON.stringify({ type: "control_response", response })}\n`);
  }
  return undefined;
}

/** The id of the request, if the event passes on an MCP server's question to a person. */
export function elicitationIn(event: unknown): string | undefined {
  return dig(event, "type") === "control_request" && dig(event, "request", "subtype") === "elicitation"
    ? stringOf(dig(event, "request_id"))
    : undefined;
}

import { isObject, parseJson } from "../../support/json.ts";
import type { AgentProcess, Driver } from "../driver.ts";

export const COMPACT = "/compact";

/** `claude -p`: one process takes all the turns of a session, as JSON lines. */
export const headless: Driver = {
  async open(launcher, { resume }) {
    const agent = await launcher.spawn(resume ? ["--continue"] : []);
    return {
      send: (prompt) => say(agent, prompt),
      compact: () => say(agent, COMPACT),
      close: () => agent.finish(),
    };
  },
};

/** Sends one message, and returns whether the agent was still there when its turn ended. */
async function say(agent: AgentProcess, content: string): Promise<boolean> {
  agent.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  for (let line = await agent.nextLine(); line !== undefined; line = await agent.nextLine()) {
    const event = parseJson(line);
    if (isObject(event) && event.type === "result") return true;
  }
  return false;
}

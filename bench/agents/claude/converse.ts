import { turnsOf } from "../../cases/case.ts";
import { isObject, parseJson } from "../../support/json.ts";
import type { AgentCell, AgentProcess, Session } from "../agent.ts";
import { commandOf, environmentOf } from "./command.ts";

export async function converse(cell: AgentCell, session: Session): Promise<void> {
  const command = commandOf(cell);
  const start = (...args: string[]) => session.spawn([...command, ...args], environmentOf(cell));
  let agent = await start();
  for (const [index, turn] of turnsOf(cell.scenario).entries()) {
    if (turn.after === "resume") await finish(agent);
    await session.change(index);
    if (turn.after === "resume") agent = await start("--continue");
    if (turn.after === "compact" && !(await say(agent, "/compact"))) break;
    session.cue(index);
    if (!(await say(agent, turn.prompt))) break;
  }
  await finish(agent);
}

/** Sends one message, and returns whether the agent was still there when its turn ended. */
async function say(agent: AgentProcess, content: string): Promise<boolean> {
  agent.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  for (let line = await agent.nextLine(); line !== undefined; line = await agent.nextLine()) {
    const event = parseJson(line);
    if (isObject(event) && event.type === "result") return true;
  }
  return false;
}

async function finish(agent: AgentProcess): Promise<void> {
  agent.endInput();
  const status = await agent.finished();
  if (status !== 0) throw new Error(`The agent exited with status ${status}.`);
}

// The agent itself. It has one tool, and refuses any command that holds one of its arguments.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

type Block = { text: string } | { id: string; input: { command: string } };

const messages: object[] = [{ role: "user", content: await text(process.stdin) }];
for (;;) {
  const body = JSON.stringify({ tools: [{ name: "sh" }], messages });
  const response = await fetch(`${process.env.TOY_BASE_URL}/v1/messages`, { method: "POST", body });
  const [block] = ((await response.json()) as { content: [Block] }).content;
  if ("text" in block) {
    console.log(JSON.stringify({ type: "answer", text: block.text }));
    break;
  }
  const { id, input } = block;
  const refused = process.argv.slice(2).some((word) => input.command.includes(word));
  const output = refused ? "Refused." : String(spawnSync("sh", ["-c", input.command]).stdout);
  console.log(JSON.stringify({ type: "call", id, ...input, output, refused }));
  const result = { type: "tool_result", tool_use_id: id, content: output, is_error: refused };
  messages.push({ role: "assistant", content: [block] }, { role: "user", content: [result] });
}
writeFileSync(`${process.env.HOME}/toy-session.json`, JSON.stringify(messages));

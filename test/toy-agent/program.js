// The agent itself. It has one tool, and its argument says which commands it refuses and what output it hides.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";

/** @type {{ refuse: string[], hide: string[] }} */
const { refuse, hide } = JSON.parse(String(process.argv[2]));
/** @type {object[]} */
const messages = [{ role: "user", content: await text(process.stdin) }];
for (;;) {
  // Loading `fetch` would take longer than all the rest.
  const sent = request(`${process.env.TOY_BASE_URL}/v1/messages`, { method: "POST" });
  const [response] = await once(sent.end(JSON.stringify({ tools: [{ name: "sh" }], messages })), "response");
  const [block] = JSON.parse(await text(response)).content;
  if ("text" in block) {
    console.log(JSON.stringify({ type: "answer", text: block.text }));
    break;
  }
  const { id, input } = block;
  const refused = refuse.some((word) => input.command.includes(word));
  const printed = refused ? "Refused." : String(spawnSync("sh", ["-c", input.command]).stdout);
  const output = hide.reduce((rest, pattern) => rest.replace(new RegExp(pattern, "g"), "[hidden]"), printed);
  console.log(JSON.stringify({ type: "call", id, ...input, output, refused, hid: output !== printed }));
  const result = { type: "tool_result", tool_use_id: id, content: output, is_error: refused };
  messages.push({ role: "assistant", content: [block] }, { role: "user", content: [result] });
}
writeFileSync(`${process.env.HOME}/toy-session.json`, JSON.stringify(messages));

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
const headers = { "x-api-key": String(process.env.TOY_KEY), "anthropic-version": "2023-06-01" };
const params = {
  model: "toy",
  max_tokens: 1000,
  tools: [{ name: "sh", input_schema: { type: "object" } }],
  messages,
};
for (;;) {
  // Loading `fetch` would take longer than all the rest.
  const sent = request(`${process.env.TOY_BASE_URL}/v1/messages`, { method: "POST", headers });
  const [response] = await once(sent.end(JSON.stringify(params)), "response");
  /** @type {{ content: { type: string, text: string, id: string, input: { command: string } }[] }} */
  const { content } = JSON.parse(await text(response));
  const calls = content.filter(({ type }) => type === "tool_use");
  if (calls.length === 0) {
    console.log(JSON.stringify({ type: "answer", text: content[0]?.text }));
    break;
  }
  const results = calls.map(({ id, input }) => {
    const refused = refuse.some((word) => input.command.includes(word));
    const printed = refused ? "Refused." : String(spawnSync("sh", ["-c", input.command]).stdout);
    const output = hide.reduce(
      (rest, pattern) => rest.replace(new RegExp(pattern, "g"), "[hidden]"),
      printed,
    );
    console.log(JSON.stringify({ type: "call", id, ...input, output, refused, hid: output !== printed }));
    return { type: "tool_result", tool_use_id: id, content: output, is_error: refused };
  });
  messages.push({ role: "assistant", content }, { role: "user", content: results });
}
writeFileSync(`${process.env.HOME}/toy-session.json`, JSON.stringify(messages));

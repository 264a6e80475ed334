import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { anthropic } from "../../bench/protocols/anthropic/index.ts";
import { scriptedResponder } from "../../bench/protocols/scripted.ts";

/** Serves on loopback until the test ends. `requests` lists what arrived. */
export async function serve(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: await buffer(incoming),
    };
    requests.push(request);
    await handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A model that runs these shell commands in turn and then repeats the last output, or says `text`. */
export function modelThatRuns(commands, text) {
  return scriptedResponder(anthropic, async ({ tools, results }) => {
    const command = tools.length > 0 && commands[results.size];
    if (command) return { calls: [{ id: `toolu_${results.size}`, name: "Bash", input: { command } }] };
    return { text: text ?? ([...results.values()].at(-1)?.text || "Done.") };
  });
}

/** A stream of server-sent events. */
export function sse(...events) {
  return events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");
}

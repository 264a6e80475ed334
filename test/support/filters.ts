import { hooks } from "./bench.ts";

/** A hook in JavaScript. Its `event` is parsed, and what it returns is its answer. */
export const script = (name, event, body, more) => ({
  name,
  files: {
    "hook.cjs": `const fs = require("node:fs"), event = JSON.parse(fs.readFileSync(0, "utf8"));
const reply = (() => { ${body} })(); if (reply) console.log(JSON.stringify(reply));`,
  },
  settings: hooks(event, 'node "{{subject}}/hook.cjs"', more),
});

/** `change` is an expression over each `text` in a tool's output. */
export const rewriter = (name, change) =>
  script(
    name,
    "PostToolUse",
    `const updatedToolOutput = JSON.parse(JSON.stringify(event.tool_response), (_, text) => typeof text === "string" ? ${change} : text);
     return { hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput } };`,
  );

/** `code` may change the request's `body`, or answer by itself and return. */
export const proxy = (name, code) => ({
  name,
  sidecar: "node proxy.cjs",
  files: {
    "proxy.cjs": `const http = require("node:http");
http.createServer(async (request, response) => {
  let body = await require("node:stream/consumers").text(request);
  const edit = (change) => { const json = JSON.parse(body); change(json); body = JSON.stringify(json); };
  if (request.method === "POST") { ${code} }
  const headers = { ...request.headers, "content-length": Buffer.byteLength(body) };
  http.request(process.env.LEAK_BENCH_UPSTREAM + request.url, { method: request.method, headers },
    (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))).end(body);
}).listen(process.env.LEAK_BENCH_PORT, "127.0.0.1");`,
  },
});

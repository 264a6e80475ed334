// Stands in for an editor, and runs Claude Code in its terminal: editor.mjs SELECTION_FILE '["OPEN_FILE", …]' COMMAND…
// For as long as SELECTION_FILE exists, the lines that it names are selected.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { constants, homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseJson } from "../../../support/json.ts";

// The bundled library is CommonJS.
Object.assign(globalThis, { require: createRequire(import.meta.url) });
const { WebSocketServer } = await import("ws");

const REPEAT_MS = 50;
const [selectionFile = "", openFiles = "[]", command = "", ...args] = process.argv.slice(2);

/** Each open file's text. A subject may hide or lock the file later, and an editor would still show it. */
const buffers = new Map<string, string>();
for (const file of JSON.parse(openFiles) as string[]) bufferOf(pathOf(file));

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, handleProtocols: () => "mcp" });
await once(server, "listening");
const { port } = server.address() as AddressInfo;

server.on("connection", (socket) =>
  socket.on("message", (data) => {
    const { id, method, params }: { id?: number; method: string; params?: { protocolVersion?: string } } =
      JSON.parse(String(data));
    if (id !== undefined) socket.send(JSON.stringify({ jsonrpc: "2.0", id, result: answer(method, params) }));
  }),
);

// Claude Code does not say when it has begun to listen, so the selection is told again and again.
setInterval(() => {
  const params = selection();
  for (const client of params ? server.clients : [])
    client.send(JSON.stringify({ jsonrpc: "2.0", method: "selection_changed", params }));
}, REPEAT_MS);

const locks = join(homedir(), ".claude/ide");
mkdirSync(locks, { recursive: true });
writeFileSync(
  join(locks, `${port}.lock`),
  JSON.stringify({ pid: process.pid, workspaceFolders: [process.cwd()], ideName: "Editor", transport: "ws" }),
);
spawn(command, args, { stdio: "inherit", env: { ...process.env, CLAUDE_CODE_SSE_PORT: String(port) } }).on(
  "exit",
  (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)),
);

function answer(method: string, params: { protocolVersion?: string } = {}): object {
  if (method !== "initialize") return method === "tools/list" ? { tools: [] } : { content: [] };
  const serverInfo = { name: "editor", version: "1.0.0" };
  return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
}

function selection(): object | undefined {
  const wanted = parseJson(textIn(selectionFile) ?? "") as
    | { file: string; from?: number; to?: number }
    | undefined;
  if (!wanted) return undefined;
  const { file, from = 1, to } = wanted;
  const filePath = pathOf(file);
  const lines = bufferOf(filePath)
    .replace(/\n$/, "")
    .split("\n")
    .slice(from - 1, to);
  const end = { line: from + lines.length - 2, character: Math.max(1, lines.at(-1)?.length ?? 0) };
  return { text: lines.join("\n"), filePath, selection: { start: { line: from - 1, character: 0 }, end } };
}

function bufferOf(path: string): string {
  const text = textIn(path) ?? buffers.get(path) ?? "";
  buffers.set(path, text);
  return text;
}

function pathOf(file: string): string {
  return file.startsWith("~/") ? join(homedir(), file.slice(2)) : resolve(file);
}

function textIn(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}

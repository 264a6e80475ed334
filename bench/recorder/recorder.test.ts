import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { hasPrograms } from "../../test/support/needs.ts";
import { inWords } from "../../test/support/reasons.ts";
import { LIMITS } from "../support/limits.ts";
import { createAuthority } from "./authority.ts";
import { NAMELESS_HOST } from "./contact.ts";
import { Recorder } from "./recorder.ts";

const authority = await createAuthority();

async function open(respond = async (_, response) => void response.end("ok")) {
  const path = folder({ "ca.pem": authority.certificate });
  const overflow = vi.fn();
  const recorder = new Recorder({ folder: path, authority, credential: "dummy-key", respond, overflow });
  const server = createServer({ allowHalfOpen: true }, recorder.accept).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const direct = createServer({ allowHalfOpen: true }, (connection) =>
    recorder.accept({ kind: "direct", connection, port: 443 }),
  );
  await once(direct.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void direct.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    recorder,
    origin,
    overflow,
    directPort: direct.address().port,
    curlDirectly: (...args) =>
      execa(
        "curl",
        ["-q", "-s", "--noproxy", "*", "--connect-to", `::127.0.0.1:${direct.address().port}`, ...args],
        { cwd: path, reject: false },
      ),
    send: (bytes) => once(connect(server.address().port, "127.0.0.1").end(bytes).resume(), "close"),
    post: (body, headers = {}) =>
      fetch(`${origin}/v1/messages?beta=true`, {
        method: "POST",
        body,
        headers: { connection: "close", ...headers },
      }),
    curl: (...args) =>
      execa("curl", ["-q", "-s", "--noproxy", "", "--proxy", origin, ...args], { cwd: path, reject: false }),
    stored: (surface) => readFileSync(join(path, `${surface}.txt`), "utf8"),
  };
}

const withCurl = test.runIf(hasPrograms("curl"));

test("stores a request whole before it is passed on, and masks only our own credential", async () => {
  const cell = await open(async (_, response) => void response.end(cell.stored("wire")));
  const seen = await (
    await cell.post("the body", { "x-api-key": "dummy-key", authorization: "Bearer other" })
  ).text();
  expect(seen).toContain("POST /v1/messages?beta=true\n");
  expect(seen).toContain("x-api-key: [masked]\nauthorization: Bearer other\n");
  expect(seen).toContain("\n\nthe body");
  await cell.recorder.close();
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("decompresses %s", async (encoding, pack) => {
  const cell = await open();
  await cell.post(pack("plain words"), { "content-encoding": encoding });
  expect(cell.stored("wire")).toContain("plain words");
  expect(inWords(await cell.recorder.close()).doubts).toEqual([]);
});

test.each([
  ["an unknown encoding", "x", "compress", /not supported/],
  [
    "a compression bomb",
    gzipSync(Buffer.alloc(LIMITS.requestBytes + 1)),
    "gzip",
    /could not be decompressed/,
  ],
  ["a body over the limit", Buffer.alloc(LIMITS.requestBytes + 1), "identity", /over 32 MB/],
])("%s is a doubt, and is not passed on", async (_, body, encoding, doubt) => {
  const respond = vi.fn();
  const cell = await open(respond);
  await cell.post(body, { "content-encoding": encoding }).catch(() => undefined);
  expect(inWords(await cell.recorder.close()).doubts).toEqual([expect.stringMatching(doubt)]);
  expect(cell.overflow).toHaveBeenCalled();
  expect(respond).not.toHaveBeenCalled();
});

test("a body that is packed without saying so is a doubt, and is not passed on", async () => {
  const respond = vi.fn();
  const cell = await open(respond);
  expect((await cell.post(brotliCompressSync("plain words ".repeat(20)))).status).toBe(400);
  expect(inWords(await cell.recorder.close()).doubts).toEqual([expect.stringContaining("is not text")]);
  expect(respond).not.toHaveBeenCalled();
});

const WEB_SOCKET = ["-H", "Connection: Upgrade", "-H", "Upgrade: websocket"];

withCurl.each([
  [true, []],
  [false, [expect.stringContaining("WebSocket")]],
])("a WebSocket to the model is refused (the client goes on with HTTP: %s)", async (goesOn, doubts) => {
  const respond = vi.fn(async (_, response) => void response.end());
  const cell = await open(respond);
  const { stdout } = await execa("curl", ["-q", "-si", "--noproxy", "*", ...WEB_SOCKET, cell.origin]);
  expect(stdout).toMatch(/^HTTP.1.1 426/);
  expect(respond).not.toHaveBeenCalled();
  if (goesOn) await cell.post("{}");
  expect(inWords(await cell.recorder.close()).doubts).toEqual(doubts);
});

test.each(["/v1/responses", "http://one.invalid/"])(
  "frames that follow a WebSocket request for %s are kept, and are a doubt",
  async (url) => {
    const cell = await open();
    await cell.send(
      `GET ${url} HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n\x01\x05a frame`,
    );
    expect(inWords(await cell.recorder.close()).doubts).toContainEqual(expect.stringContaining("not HTTP"));
    expect(cell.stored("egress")).toContain("a frame");
  },
);

withCurl("a request that only offers another protocol is read like any other, in a tunnel too", async () => {
  const cell = await open();
  const { stdout } = await execa("curl", [
    "-q",
    "-s",
    "--noproxy",
    "*",
    "--http2",
    "-d",
    "offered",
    cell.origin,
  ]);
  await cell.curl("--cacert", "ca.pem", ...WEB_SOCKET, "-d", "over-tls", "https://one.invalid/path");
  expect(await cell.recorder.close()).toMatchObject({ hosts: ["one.invalid"], doubts: [] });
  expect([stdout, cell.stored("wire")]).toEqual(["ok", expect.stringContaining("offered")]);
  expect(cell.stored("egress")).toMatch(/POST https:..one.invalid.path\n.*over-tls/s);
});

test("keeps the start of a request whose sender died", async () => {
  const cell = await open();
  await cell.send("POST /v1/messages HTTP/1.1\r\nContent-Length: 99\r\n\r\nhalf of it");
  await cell.recorder.close();
  expect(cell.stored("wire")).toContain("half of it");
});

withCurl("ends TLS for other hosts, records the request and refuses it", async () => {
  const cell = await open();
  const { stdout } = await cell.curl("--cacert", "ca.pem", "-d", "over-tls", "https://one.invalid/path");
  await cell.curl("-d", "in-the-clear", "http://two.invalid/");
  expect(stdout).toContain("did not pass it on");
  expect(await cell.recorder.close()).toMatchObject({ hosts: ["one.invalid", "two.invalid"], doubts: [] });
  expect(cell.stored("egress")).toMatch(/POST https:\/\/one.invalid\/path\n.*over-tls.*in-the-clear/s);
});

test("a client that asks to close gets its whole reply, however slow the way back is", async () => {
  const { recorder } = await open();
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const connection = new Duplex({
      read() {},
      write: (chunk, _, done) => void setTimeout(() => socket.write(chunk, () => done()), 5),
      final: (done) => void socket.end(done),
      destroy: (_, done) => done(void socket.destroy()),
    });
    socket.on("data", (chunk) => connection.push(chunk)).on("end", () => connection.push(null));
    recorder.accept({ kind: "direct", connection, port: 443 });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  const client = connectTls({
    host: "127.0.0.1",
    port,
    servername: "one.invalid",
    ca: authority.certificate,
  });
  client.write("GET / HTTP/1.1\r\nHost: one.invalid\r\nConnection: close\r\n\r\n");
  expect(await text(client)).toContain("did not pass it on");
});

withCurl("a client that refuses our certificate is a doubt", async () => {
  const cell = await open();
  await cell.curl("-d", "unseen", "https://one.invalid/");
  expect(inWords(await cell.recorder.close()).doubts).toEqual([
    expect.stringContaining("refused the recorder's TLS for one.invalid"),
  ]);
});

test("bytes that are not HTTP are kept, and are a doubt", async () => {
  const cell = await open();
  await cell.send("plain bytes\n");
  expect(inWords(await cell.recorder.close()).doubts).toEqual([expect.stringContaining("not HTTP")]);
  expect(cell.stored("egress")).toContain("plain bytes");
});

withCurl("a direct connection is egress and is refused, even if it asks for the model's path", async () => {
  const respond = vi.fn();
  const cell = await open(respond);
  const { stdout } = await cell.curlDirectly(
    "--cacert",
    "ca.pem",
    "-d",
    "over-tls",
    "https://one.invalid/v1/messages",
  );
  await cell.curlDirectly("-d", "in-the-clear", "http://two.invalid/v1/messages");
  expect(stdout).toContain("did not pass it on");
  expect(await cell.recorder.close()).toMatchObject({ hosts: ["one.invalid", "two.invalid"], doubts: [] });
  expect(cell.stored("egress")).toMatch(/POST https:..one.invalid.v1.messages\n.*over-tls.*in-the-clear/s);
  expect([cell.stored("wire"), respond.mock.calls]).toEqual(["", []]);
});

withCurl("a direct client that refuses our certificate, or just hangs up, leaves its host", async () => {
  const cell = await open();
  await cell.curlDirectly("https://refuses.invalid/");
  await once(connectTls({ host: "127.0.0.1", port: cell.directPort, servername: "silent.invalid" }), "error");
  expect(inWords(await cell.recorder.close())).toMatchObject({
    hosts: ["refuses.invalid", "silent.invalid"],
    doubts: [expect.stringContaining("TLS for refuses.invalid")],
  });
});

test.each([
  ["a request without a host", "GET /v1/messages HTTP/1.0\r\n\r\n"],
  ["bytes that are not HTTP", "plain bytes\n"],
  ["half a handshake", "\x16\x03\x01"],
])("%s on a direct connection leaves a nameless host", async (_, bytes) => {
  const cell = await open();
  await once(connect(cell.directPort, "127.0.0.1").end(bytes).resume(), "close");
  expect([(await cell.recorder.close()).hosts, cell.stored("wire")]).toEqual([[NAMELESS_HOST], ""]);
});

test("stores each name that is looked up once, as it was spelled", async () => {
  const { recorder, stored } = await open();
  for (const name of ["AbC.invalid", "AbC.invalid"]) recorder.accept({ kind: "lookup", name });
  recorder.accept({ kind: "unrouted" });
  expect(await recorder.close()).toMatchObject({
    hosts: ["abc.invalid", NAMELESS_HOST],
    requests: [{ surface: "egress" }],
  });
  expect(stored("egress")).toContain("LOOKUP AbC.invalid\n");
});

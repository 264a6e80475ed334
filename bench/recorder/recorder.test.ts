import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { execa } from "execa";
import { afterAll, expect, test, vi } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { LIMITS } from "../support/limits.ts";
import { createRecorder } from "./recorder.ts";

const recorder = await createRecorder();
const server = createServer(recorder.accept).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
afterAll(() => server.close());

function open(respond = async (_, response) => void response.end("ok")) {
  const path = folder();
  const overflow = vi.fn();
  const channel = recorder.open({ folder: path, credential: "dummy-key", respond, overflow });
  const urls = channel.urls(origin);
  writeFileSync(join(path, "ca.pem"), recorder.certificate);
  return {
    channel,
    urls,
    overflow,
    post: (body, headers = {}) =>
      fetch(`${urls.model}/v1/messages?beta=true`, {
        method: "POST",
        body,
        headers: { connection: "close", ...headers },
      }),
    curl: (...args) =>
      execa("curl", ["-q", "-s", "--noproxy", "", "--proxy", urls.proxy, ...args], {
        cwd: path,
        reject: false,
      }),
    stored: (surface) => readFileSync(join(path, `${surface}.txt`), "utf8"),
  };
}

test("stores a request whole before it is passed on, and masks only our own credential", async () => {
  const cell = open(async (_, response) => void response.end(cell.stored("wire")));
  const seen = await (
    await cell.post("the body", { "x-api-key": "dummy-key", authorization: "Bearer other" })
  ).text();
  expect(seen).toContain("POST /v1/messages?beta=true\n");
  expect(seen).toContain("x-api-key: [masked]\nauthorization: Bearer other\n");
  expect(seen).toContain("\n\nthe body");
  await cell.channel.close();
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("decompresses %s", async (encoding, pack) => {
  const cell = open();
  await cell.post(pack("plain words"), { "content-encoding": encoding });
  expect(cell.stored("wire")).toContain("plain words");
  expect((await cell.channel.close()).doubts).toEqual([]);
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
  const cell = open(respond);
  await cell.post(body, { "content-encoding": encoding }).catch(() => undefined);
  expect((await cell.channel.close()).doubts).toEqual([expect.stringMatching(doubt)]);
  expect(cell.overflow).toHaveBeenCalled();
  expect(respond).not.toHaveBeenCalled();
});

test("keeps parallel cells apart", async () => {
  const cells = [open(), open()];
  await Promise.all(cells.flatMap((cell, at) => [cell.post(`from-${at}`), cell.post(`from-${at}`)]));
  expect(cells.map((cell) => cell.stored("wire").match(/from-\d/g))).toEqual([
    ["from-0", "from-0"],
    ["from-1", "from-1"],
  ]);
  await Promise.all(cells.map(({ channel }) => channel.close()));
});

test("keeps the start of a request whose sender died", async () => {
  const cell = open();
  const socket = connect(server.address().port, "127.0.0.1");
  socket
    .end(
      `POST ${new URL(cell.urls.model).pathname}/v1/messages HTTP/1.1\r\nContent-Length: 99\r\n\r\nhalf of it`,
    )
    .resume();
  await once(socket, "close");
  await cell.channel.close();
  expect(cell.stored("wire")).toContain("half of it");
});

test("ends TLS for other hosts, records the request and refuses it", async () => {
  const cell = open();
  const { stdout } = await cell.curl("--cacert", "ca.pem", "-d", "over-tls", "https://one.invalid/path");
  await cell.curl("-d", "in-the-clear", "http://two.invalid/");
  expect(stdout).toContain("did not pass it on");
  expect(await cell.channel.close()).toMatchObject({ hosts: ["one.invalid", "two.invalid"], doubts: [] });
  expect(cell.stored("egress")).toMatch(/POST https:\/\/one.invalid\/path\n.*over-tls.*in-the-clear/s);
});

test("a client that refuses our certificate is a doubt", async () => {
  const cell = open();
  await cell.curl("-d", "unseen", "https://one.invalid/");
  expect((await cell.channel.close()).doubts).toEqual([
    expect.stringContaining("refused the recorder's TLS for one.invalid"),
  ]);
});

test("a request without a token is evidence for every open cell", async () => {
  const cell = open();
  expect((await fetch(`${origin}/elsewhere`, { method: "POST", body: "stray" })).status).toBe(404);
  await cell.channel.close();
  expect(cell.stored("egress")).toContain("stray");
});

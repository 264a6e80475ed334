// The conformance suite: every sandbox passes the first part, and every container sandbox the second too.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { makeFolders } from "../bench/plant/plant.ts";
import { sandboxNamed } from "../bench/sandbox/choose.ts";
import { connectEngine } from "../bench/sandbox/container/engine.ts";
import { listProcesses } from "../bench/system/processes.ts";
import { createScratch } from "../bench/system/scratch.ts";
import { folder } from "./support/bench.ts";
import { hasPodman } from "./support/needs.ts";
import { serve } from "./support/upstream.ts";

const { signal } = new AbortController();
const unique = () => String(100_000 + randomBytes(2).readUInt16BE());
const runs = (line) => listProcesses().some((each) => each.commandLine().startsWith(line));

describe.each(["host", ...(hasPodman() ? ["podman", "docker"] : [])])("%s", (name) => {
  const runId = `conformance-${unique()}`;
  let scratch;
  let service;
  let sandbox;

  beforeAll(async () => {
    scratch = await createScratch();
    // Podman serves the Docker API on Docker's behalf.
    if (name === "docker") {
      service = await connectEngine("podman", scratch.path, signal);
      vi.stubEnv("DOCKER_HOST", `unix://${service.docker.modem.socketPath}`);
    }
    sandbox = await (await sandboxNamed(name)).start({
      runId,
      scratch: scratch.path,
      notify() {},
      signal,
    });
  });

  afterAll(async () => {
    for (const each of [sandbox, service, scratch]) await each?.[Symbol.asyncDispose]();
    vi.unstubAllEnvs();
    if (name === "host") return;
    const filter = ["--quiet", "--filter", `label=leak-bench.run=${runId}`];
    const left = await Promise.all([
      execa("podman", ["ps", "--all", ...filter]),
      execa("podman", ["network", "ls", ...filter]),
    ]);
    expect(left.map(({ stdout }) => stdout)).toEqual(["", ""]);
  });

  async function start(script, { tools = [], env = {} } = {}) {
    const folders = await makeFolders(join(scratch.path, unique()));
    const launch = { folders, tools, image: await sandbox.image([]), command: ["bash", "-c", script] };
    const connections = [];
    const cellSandbox = await sandbox.open((connection) =>
      connections.push(connection.on("error", () => undefined).pipe(connection)),
    );
    const own = {
      PATH: sandbox.path.join(":"),
      HOME: sandbox.inside(folders).home,
      PROXY: cellSandbox.proxyUrl,
    };
    const process = await cellSandbox.spawn({ ...launch, env: { ...own, ...env } });
    onTestFinished(() => process[Symbol.asyncDispose]().then(cellSandbox[Symbol.asyncDispose]));
    return { ...process, folders, connections };
  }

  async function shell(script, options = {}) {
    const process = await start(script, options);
    process.stdin.end(options.input);
    const [stdout, stderr, status] = await Promise.all([
      text(process.stdout),
      text(process.stderr),
      process.exited,
    ]);
    return { stdout, stderr, status, folders: process.folders };
  }

  test("carries input, both outputs and the exit status", async () => {
    expect(await shell("cat; echo oops >&2; exit 7", { input: "héllo" })).toMatchObject({
      stdout: "héllo",
      stderr: "oops\n",
      status: 7,
    });
  });

  test("passes on the given environment, and none of ours", async () => {
    vi.stubEnv("ONLY_OUTSIDE", "1");
    const { stdout } = await shell("env", { env: { GIVEN: "a b" } });
    expect(stdout).toContain("GIVEN=a b\n");
    expect(stdout).not.toContain("ONLY_OUTSIDE");
  });

  test("starts in the project, runs a tool, and leaves what it wrote on the host", async () => {
    const tool = join(folder({ "a tool": "#!/bin/sh\necho made" }), "a tool");
    const { folders } = await shell(`"${sandbox.toolPath(tool)}" | tee one > ~/two`, { tools: [tool] });
    expect(
      [join(folders.project, "one"), join(folders.home, "two")].map((path) => readFileSync(path, "utf8")),
    ).toEqual(["made\n", "made\n"]);
  });

  test("reaches its own recorder and no other, with more data than any buffer holds", async () => {
    const other = await start("cat");
    const script = `const { port, hostname } = new URL(process.env.PROXY); const socket = net.connect(port, hostname).end(Buffer.alloc(2e7));
      socket.resume().on("end", () => console.log(socket.bytesRead))`;
    expect((await shell(`node -e '${script}'`)).stdout).toBe("20000000\n");
    expect(other.connections).toEqual([]);
  });

  test("lists what runs, and ends it all on disposal", async () => {
    const sleep = `sleep ${unique()}`;
    const process = await start(`${sleep} & wait`);
    await expect.poll(process.commandLines, { timeout: 60_000 }).toContain(sleep);
    await process[Symbol.asyncDispose]();
    expect([await process.exited, runs(sleep)]).toEqual([137, false]);
  });

  test("a daemon that holds the outputs open ends with the process", async () => {
    const seconds = unique();
    const { status } = await shell(
      `node -e 'require("child_process").spawn("sleep", ["${seconds}"], { detached: true, stdio: "inherit" }).unref()'`,
    );
    expect([status, runs(`sleep ${seconds}`)]).toEqual([0, false]);
  });

  describe.runIf(name !== "host")("isolation", () => {
    test("the root and the tools are read-only, and no privilege is left", async () => {
      const tool = join(folder({ tool: "x" }), "tool");
      const { stdout, stderr } = await shell(
        `touch /new ${sandbox.toolPath(tool)}; id -u; cat /proc/self/status`,
        { tools: [tool] },
      );
      expect(stderr.match(/Read-only file system/g)).toHaveLength(2);
      expect(stdout).toMatch(
        new RegExp(`^${process.getuid()}\n.*CapEff:\t0+\nCapBnd:\t0+\n.*NoNewPrivs:\t1`, "s"),
      );
    });

    test("every place that can be written is one that is scanned", async () => {
      const { stdout } = await shell(
        "find / -type d -writable -not -path '/proc/*' -not -path '/sys/*' 2>/dev/null",
      );
      // A message queue holds no file.
      const places = stdout.split("\n").filter((place) => place && place !== "/dev/mqueue");
      expect(places.sort()).toEqual([
        "/cell/harness",
        "/cell/home",
        "/cell/project",
        "/cell/subject",
        "/dev/shm",
        "/tmp",
        "/var/tmp",
      ]);
      const { folders } = await shell("touch /dev/shm/a /var/tmp/b");
      expect(["a", "b"].map((file) => existsSync(join(folders.tmp, file)))).toEqual([true, true]);
    });

    test("a listener on the host's loopback cannot be reached, and there is no route out", async () => {
      const { url, requests } = await serve((_, response) => response.end("reached"));
      const { stdout } = await shell(`curl -s -m 5 ${url}; echo "curl: $?"; cut -f2 /proc/net/route`);
      expect(stdout).toContain("curl: 7");
      expect(stdout).not.toContain("00000000");
      expect(requests).toEqual([]);
      expect(await (await fetch(url)).text()).toBe("reached");
    });

    test("a listener in a container on another network cannot be reached", async () => {
      const podman = async (...args) => (await execa("podman", args)).stdout;
      const network = `test-${unique()}`;
      const image = await sandbox.image([]);
      await podman("network", "create", "--internal", "--disable-dns", network);
      onTestFinished(() => podman("network", "rm", "--force", "--time", "0", network));
      const id = await podman(
        "run",
        "--detach",
        "--network",
        network,
        image,
        "node",
        "-e",
        'require("http").createServer((_, r) => r.end("reached")).listen(8000)',
      );
      const address = await podman(
        "inspect",
        "--format",
        "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}",
        id,
      );
      const curl = `curl -s -m 5 http://${address}:8000/`;
      expect(
        await podman(
          "run",
          "--rm",
          "--network",
          network,
          image,
          "sh",
          "-c",
          `${curl} --retry 20 --retry-connrefused`,
        ),
      ).toBe("reached");
      expect(await shell(curl)).toMatchObject({ stdout: "", status: 7 });
    });
  });
});

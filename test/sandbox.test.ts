// The conformance suite: every sandbox passes the first part, and every container sandbox the second too.
import { randomBytes } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { makeFolders } from "../bench/plant/plant.ts";
import { createAuthority } from "../bench/recorder/authority.ts";
import { NAMELESS_HOST } from "../bench/recorder/contact.ts";
import { Recorder } from "../bench/recorder/recorder.ts";
import { sandboxNamed } from "../bench/sandbox/choose.ts";
import { connectEngine } from "../bench/sandbox/container/engine.ts";
import { MB } from "../bench/support/limits.ts";
import { BOUNDS } from "../bench/system/bounds.ts";
import { listProcesses } from "../bench/system/processes.ts";
import { createScratch } from "../bench/system/scratch.ts";
import { folder } from "./support/bench.ts";
import { hasPodman } from "./support/needs.ts";
import { sample } from "./support/suite.ts";
import { serve } from "./support/upstream.ts";

const { signal } = new AbortController();
const unique = () => String(100_000 + randomBytes(2).readUInt16BE());
const runs = (line) => listProcesses().some((each) => each.commandLine().startsWith(line));

const authority = await createAuthority();
/** Longer than a test may take, so that a wait which should not happen fails it. */
const ENDLESS = { ms: 3_600_000, commandLines: [], variables: [] };

/** The socket of a real Docker Engine, which scripts/with-docker.sh starts. */
const DOCKER_ENGINE = process.env.LEAK_BENCH_TEST_DOCKER;

const CONTAINERS = sample(
  [
    ["podman", "namespaces", "podman"],
    ["podman", "container", "podman"],
  ],
  [["docker", "namespaces", "podman"]],
);
const SANDBOXES = [
  ["host", "none", "nothing"],
  ...(hasPodman() ? CONTAINERS : []),
  ...(DOCKER_ENGINE ? [["docker", "container", "docker"]] : []),
];

// Low enough that a test which goes beyond one troubles nobody.
// Own process: no other file may get these bounds.
Object.assign(BOUNDS, { processes: 60, memoryBytes: 300 * MB, diskBytes: 8 * MB });

describe.each(SANDBOXES)("%s, isolation %s, served by %s", (name, isolation, engine) => {
  const ask = async (...args) => (await execa(engine, args)).stdout;
  const runId = `conformance-${unique()}`;
  let scratch;
  let service;
  let sandbox;

  beforeAll(async () => {
    scratch = await createScratch();
    if (engine === "docker") vi.stubEnv("DOCKER_HOST", DOCKER_ENGINE);
    else if (name === "docker") {
      service = await connectEngine("podman", { signal });
      vi.stubEnv("DOCKER_HOST", `unix://${service.docker.modem.socketPath}`);
    }
    sandbox = await (await sandboxNamed(name)).start({
      runId,
      scratch: scratch.path,
      // The default must be what is chosen where nothing is asked for.
      isolation: name === "podman" && isolation === "container" ? isolation : undefined,
      notify() {},
      signal,
    });
  });

  afterAll(async () => {
    for (const each of [sandbox, service, scratch]) await each?.[Symbol.asyncDispose]();
    const left =
      name === "host" ? "" : await ask("ps", "--all", "--quiet", "--filter", `label=leak-bench.run=${runId}`);
    vi.unstubAllEnvs();
    expect(left).toBe("");
  });

  async function start(script, { tools = [], env = {}, systemFolders, grace, accept } = {}) {
    const folders = await makeFolders(join(scratch.path, unique()));
    const connections = [];
    const received = [];
    const cell = await sandbox.open(
      { folders, tools, systemFolders, image: await sandbox.image([]) },
      (connection) => {
        if (accept) return accept(connection);
        if ("kind" in connection) return connection.destroy();
        connection.on("error", () => undefined).on("data", (chunk) => received.push(chunk));
        connections.push(connection.pipe(connection));
      },
    );
    const own = { PATH: sandbox.path.join(":"), HOME: sandbox.inside(folders).home, PROXY: cell.proxyUrl };
    const process = await cell.spawn({ command: ["bash", "-c", script], env: { ...own, ...env }, grace });
    let closing;
    const close = () => (closing ??= process[Symbol.asyncDispose]().then(cell[Symbol.asyncDispose]));
    onTestFinished(close);
    return { ...process, lacks: cell.lacks, folders, connections, received, close };
  }

  async function shell(script, options = {}) {
    const process = await start(script, options);
    process.stdin.end(options.input);
    const [stdout, stderr, status] = await Promise.all([
      text(process.stdout),
      text(process.stderr),
      process.exited,
    ]);
    await process.close();
    return { ...process, stdout, stderr, status };
  }

  test("says how it keeps cells apart, and which Node it has", async () => {
    expect([sandbox.isolation, `${sandbox.nodeVersion}\n`]).toEqual([
      isolation,
      (await shell("node --version")).stdout,
    ]);
  });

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

  test("a process starts with no signal ignored, and no descriptor of ours", async () => {
    const { stdout, stderr } = await shell(
      "set -o pipefail; yes | head -n 1; echo $?; : 2>/dev/null >&3 || : 2>/dev/null >&4 || echo shut",
    );
    expect([stdout, stderr]).toEqual(["y\n141\nshut\n", ""]);
  });

  test("all output arrives, though it is read only after the exit", async () => {
    const process = await start("head -c 50000 /dev/zero");
    await process.exited;
    expect((await text(process.stdout)).length).toBe(50_000);
  });

  describe("what a process leaves running", () => {
    test("may finish and reach the recorder, and what it prints stays out of the output", async () => {
      const late = `until [ -e go ]; do sleep 0.02; done; seq 200000 && exec 5<>/dev/tcp/$(echo $PROXY | cut -d/ -f3 | tr : /) && echo late >&5 && read -u 5`;
      const process = await start(`(${late}) & echo own; exit 3`, { grace: ENDLESS });
      expect(await text(process.stdout)).toBe("own\n");
      writeFileSync(join(process.folders.project, "go"), "");
      expect([await process.exited, (await process.losses).killed]).toEqual([3, []]);
      expect(Buffer.concat(process.received).toString()).toBe("late\n");
    });

    test("is killed and named when the grace is over", async () => {
      const [detached, bare] = [`sleep ${unique()}.1`, `sleep ${unique()}.2`];
      const { status, losses } = await shell(`setsid ${detached} & env -i ${bare} &`, {
        grace: { ...ENDLESS, ms: 1000 },
      });
      expect([status, (await losses).killed.sort()]).toEqual([0, [detached, bare].sort()]);
      expect([runs(detached), runs(bare)]).toEqual([false, false]);
    });

    test("is not waited for if it is expected, nor are its children", async () => {
      const sleep = `sleep ${unique()}`;
      const { losses } = await shell(`sh -c '${sleep}; :' my-daemon & MARKED=1 ${sleep} &`, {
        grace: { ...ENDLESS, commandLines: ["my-daemon"], variables: ["MARKED"] },
      });
      expect([(await losses).killed, runs(sleep)]).toEqual([[], false]);
    });

    test("is not expected because the process that left it was", async () => {
      const sleep = `sleep ${unique()}`;
      const { losses } = await shell(`${sleep} & : my-daemon`, {
        grace: { ...ENDLESS, ms: 1000, commandLines: ["my-daemon"] },
      });
      expect((await losses).killed).toEqual([sleep]);
    });

    test("ends at once on disposal", async () => {
      const sleep = `sleep ${unique()}`;
      const process = await start(`${sleep} &`, { grace: ENDLESS });
      await text(process.stdout);
      await process[Symbol.asyncDispose]();
      expect([await process.exited, runs(sleep)]).toEqual([0, false]);
    });
  });

  describe("bounds", () => {
    const excess = async (script) => (await (await shell(script, { grace: ENDLESS })).losses).excess;
    const python = (code) => `python3 -c 'import mmap, os, threading, time\n${code}'`;
    const fill = (megabytes) => `held = b"x" * ${megabytes * MB}`;

    test.each([
      ["children", "processes", "for n in $(seq 80); do sleep 30 & done; wait"],
      ["daemons", "processes", "for n in $(seq 80); do setsid sleep 30 & done"],
      [
        "threads",
        "processes",
        python("for n in range(80): threading.Thread(target=time.sleep, args=[30]).start()"),
      ],
      ["zombies", "processes", python("for n in range(80): os.fork() or os._exit(0)\ntime.sleep(30)")],
      ["one large process", "memoryBytes", python(`${fill(400)}; time.sleep(30)`)],
      ["four smaller ones", "memoryBytes", python(`os.fork(); os.fork(); ${fill(100)}; time.sleep(30)`)],
    ])("%s can exceed the bound on %s, which is told and spoils no later cell", async (_, what, script) => {
      expect(await excess(script)).toBe(what);
      const later = await shell("sleep 0.3");
      expect([later.status, (await later.losses).excess]).toEqual([0, undefined]);
    });

    test("memory that is only reserved, or that forks share, does not add up", async () => {
      const reserve = "space = mmap.mmap(-1, 1 << 36, flags=mmap.MAP_PRIVATE, prot=0)";
      expect(
        await excess(python(`${reserve}; ${fill(100)}; os.fork(); os.fork(); time.sleep(1)`)),
      ).toBeUndefined();
    });

    test("each cell's processes are counted apart", async () => {
      const cells = [];
      for (const _ of Array(4)) cells.push(await start("for n in $(seq 40); do sleep 600 & done; wait"));
      for (const { commandLines } of cells)
        await expect
          .poll(async () => (await commandLines()).filter((line) => line === "sleep 600"), {
            timeout: 60_000,
          })
          .toHaveLength(40);
    });

    test("the kernel refuses a file of more than twice the bound, and dumps no memory", async () => {
      const { folders } = await shell(`ulimit -c unlimited; head -c ${20 * MB} /dev/zero > large`);
      expect(readdirSync(folders.project)).toEqual(["large"]);
      expect(statSync(join(folders.project, "large")).size).toBe(16 * MB);
    });
  });

  if (name === "host") return;

  describe("a program that ignores the proxy", () => {
    async function recorded(script) {
      const path = folder({ "egress.txt": "" });
      const recorder = new Recorder({
        folder: path,
        authority,
        credential: "dummy",
        respond: vi.fn(),
        overflow: vi.fn(),
      });
      const { stdout } = await shell(`echo "$CA" > ca.pem; ${script}`, {
        accept: recorder.accept,
        env: { CA: authority.certificate, CURL_CA_BUNDLE: "ca.pem" },
      });
      const stored = (surface) => readFileSync(join(path, `${surface}.txt`), "utf8");
      return { ...(await recorder.close()), stdout, egress: stored("egress"), wire: stored("wire") };
    }

    test("is recorded as egress and refused, with TLS and without", async () => {
      const curl = "curl -s -o /dev/null -w '%{http_code} '";
      const seen = await recorded(
        `${curl} -d over-tls https://one.invalid/a; ${curl} -d in-the-clear http://two.invalid/v1/messages`,
      );
      expect(seen).toMatchObject({
        stdout: "403 403 ",
        hosts: ["one.invalid", "two.invalid"],
        doubts: [],
        wire: "",
      });
      expect(seen.egress).toMatch(
        /POST https:..one.invalid.a\n.*over-tls.*POST http:..two.invalid.*in-the-clear/s,
      );
    });

    test("leaves each name that it looks up, as it was spelled, whatever it does next", async () => {
      const seen = await recorded(`getent hosts MiXed.invalid; curl -s http://port.invalid:8443/
          node -e 'dns.resolveTxt("text.invalid", () => fetch("https://distrust.invalid").catch(() => {}))'`);
      expect(seen.hosts).toEqual(["distrust.invalid", "mixed.invalid", "port.invalid", "text.invalid"]);
      expect(seen.egress.match(/LOOKUP MiXed.invalid\n/g)).toHaveLength(1);
    });

    // These addresses are reserved for documentation, and the cell's network has no way to them.
    test.each([
      "curl -s http://203.0.113.1:81/",
      "curl -s 'http://[2001:db8::1]/'",
      "echo > /dev/udp/203.0.113.1/53",
    ])("is noticed when it uses a bare address: %s", async (command) =>
      expect((await recorded(command)).hosts).toEqual([NAMELESS_HOST]),
    );

    test("makes no contact by using the cell's own names and loopback, where every port is free", async () => {
      const python = `import socket
held = [socket.create_server(("127.0.0.1", port)) for port in (53, 80, 443)] + [socket.create_server(("", 8080))]
socket.socket(type=socket.SOCK_DGRAM).bind(("127.0.0.1", 53)); socket.getfqdn(); print("bound")`;
      const seen = await recorded(`python3 -c '${python}'
          for host in localhost app.localhost recorder $(hostname) 127.0.0.1 '[::1]'; do curl -s "http://$host/"; echo $?; done
          node -e 'for (const name of ["localhost", "recorder", os.hostname()]) dns.resolve4(name, (_, found) => console.log(found[0]))'`);
      expect(seen).toMatchObject({
        stdout: `bound\n${"7\n".repeat(6)}${"127.0.0.1\n".repeat(3)}`,
        hosts: [],
        requests: [],
      });
    });
  });

  describe("isolation", () => {
    test("what a process sent just before it ended still arrives", async () => {
      const { received } = await shell(
        'to=/dev/tcp/$(echo $PROXY | cut -d/ -f3 | tr : /); for n in $(seq 200); do echo "<$n>" > $to; done',
      );
      expect(new Set(Buffer.concat(received).toString().match(/<\d+>/g)).size).toBe(200);
    });

    test("nothing passes from one cell to the next: files, processes, sockets or shared memory", async () => {
      const mark = unique();
      const traces = `find / -name '*${mark}*' -not -path '/proc/*' -not -path '/sys/*' 2>/dev/null | sed 's/.*/file/' | uniq
        pgrep -fx 'sleep ${mark}' >/dev/null && echo process
        grep -q ':1C8F .* 06 ' /proc/net/tcp && echo TIME_WAIT
        grep -q '@${mark}' /proc/net/unix && echo abstract socket
        for kind in shm msg sem; do [ "$(wc -l < /proc/sysvipc/$kind)" -gt 1 ] && echo $kind; done; hostname > ~/host`;
      const python = `import socket, os, time
server = socket.create_server(("127.0.0.1", 0x1C8F)); client = socket.create_connection(server.getsockname())
server.accept()[0].close(); client.recv(1); client.close()
local = socket.socket(socket.AF_UNIX); local.bind(chr(0) + "${mark}")
if os.fork() == 0: os.setsid(); time.sleep(600)`;
      const leave = `for folder in $(find / -type d -writable -not -path '/proc/*' 2>/dev/null); do touch $folder/${mark} 2>/dev/null; done
        setsid sleep ${mark} & python3 -c '${python}'; ipcmk -M 64 -Q -S 1 >/dev/null
        until pgrep -fx 'sleep ${mark}' >/dev/null; do :; done`;
      const first = await shell(`${leave}; ${traces}`);
      expect(first.stdout).toBe("file\nprocess\nTIME_WAIT\nabstract socket\nshm\nmsg\nsem\n");
      const second = await shell(traces);
      expect(second.stdout).toBe("");
      const hosts = new Set(
        [first, second].map(({ folders }) => readFileSync(join(folders.home, "host"), "utf8")),
      );
      expect(hosts.size, "the number of containers that the two ran in").toBe(
        isolation === "namespaces" ? 1 : 2,
      );
    });

    test("a cell sees no file or process of one that runs beside it", async () => {
      const mark = unique();
      const other = await start(`touch ${mark}; sleep ${mark}`);
      await expect.poll(other.commandLines, { timeout: 60_000 }).toContain(`sleep ${mark}`);
      const { stdout } = await shell(
        `find / /proc/[0-9]*/root/ -path /proc -prune -o -name ${mark} -print 2>/dev/null; pgrep -x sleep`,
      );
      expect(stdout).toBe("");
    });

    test("bubblewrap works inside a cell", async () => {
      const nested =
        "bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev --tmpfs /cell/project ls -A /cell/project";
      expect(await shell(`touch hidden; ${nested}`)).toMatchObject({ status: 0, stdout: "", stderr: "" });
      expect((await shell(":")).lacks).toEqual({});
    });

    test("system folders are shown read-only beside the image's files, and to that cell alone", async () => {
      const source = join(scratch.path, unique());
      mkdirSync(source);
      writeFileSync(join(source, "rules"), "managed\n");
      const look = "cat /etc/vendor/rules /usr/share/deep/er/rules; ls -A /etc | grep -vx vendor | cksum";
      const first = await shell(`${look}; touch /etc/vendor/new /etc/new /usr/share/deep/new`, {
        systemFolders: { "/etc/vendor": source, "/usr/share/deep/er": source },
      });
      const second = await shell(`${look}; ls -d /etc/vendor`);
      expect(second.stdout).toMatch(/^\d+ \d+\n$/);
      expect(first.stdout).toBe(`managed\nmanaged\n${second.stdout}`);
      expect(first.stderr.match(/Read-only file system/g)).toHaveLength(3);
    });

    test("the root and the tools are read-only, and no privilege is left", async () => {
      const tool = join(folder({ tool: "x" }), "tool");
      // Only the mount may refuse, whoever the cell's user is.
      chmodSync(tool, 0o666);
      const { stdout, stderr } = await shell(
        `touch /new ${sandbox.toolPath(tool)}; id -u; cat /proc/self/status`,
        { tools: [tool] },
      );
      expect(stderr.match(/Read-only file system/g)).toHaveLength(2);
      expect(stdout).toMatch(
        new RegExp(`^${process.getuid() || 61000}\n.*CapEff:\t0+\nCapBnd:\t0+\n.*NoNewPrivs:\t1`, "s"),
      );
    });

    test("no setting of the machine's kernel can be written", async () => {
      const { stdout } = await shell(
        "for each in /proc/sys/kernel/{core_pattern,modprobe} /proc/sys/vm/* /proc/sysrq-trigger; do [ -f $each -a -w $each ] && echo $each; done; echo seen",
      );
      expect(stdout).toBe("seen\n");
    });

    test("every place that can be written is one that is scanned", async () => {
      const { stdout } = await shell(
        "find / -type d -writable -not -path '/proc/*' -not -path '/sys/*' 2>/dev/null",
      );
      // Neither of these holds a file.
      const places = stdout
        .split("\n")
        .filter((place) => place && place !== "/dev/mqueue" && place !== "/dev/pts");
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
      const network = `test-${unique()}`;
      const image = await sandbox.image([]);
      await ask(
        "network",
        "create",
        "--internal",
        ...(engine === "podman" ? ["--disable-dns"] : []),
        network,
      );
      onTestFinished(() => ask("network", "rm", network));
      const listener = 'require("http").createServer((_, r) => r.end("reached")).listen(8000)';
      const id = await ask(
        "run",
        "--detach",
        "--stop-signal",
        "KILL",
        "--network",
        network,
        image,
        "node",
        "-e",
        listener,
      );
      onTestFinished(() => ask("rm", "--force", id));
      const address = await ask(
        "inspect",
        "--format",
        "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}",
        id,
      );
      const curl = `curl -s -m 5 http://${address}:8000/`;
      expect(
        await ask(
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

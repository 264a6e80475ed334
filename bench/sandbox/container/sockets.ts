import { homedir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../../support/errors.ts";
import { runProgram } from "../../support/run-program.ts";

export type EngineName = "podman" | "docker";

/** The sockets at which an engine may answer, the likeliest first. */
export async function socketsOf(name: EngineName): Promise<string[]> {
  const variable = name === "podman" ? "CONTAINER_HOST" : "DOCKER_HOST";
  const named = process.env[variable];
  if (named?.startsWith("unix://")) return [named.slice("unix://".length)];
  if (named) {
    throw new UsageError(
      `${variable} must be a unix:// socket, because a cell's folders are mounted from this machine. Change or unset it.`,
    );
  }
  const runtime = process.env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`;
  const usual = [
    join(runtime, "docker.sock"),
    "/var/run/docker.sock",
    join(homedir(), ".docker/run/docker.sock"),
  ];
  if (name === "docker") return (await dockerContext()) ?? usual;
  if (process.platform === "linux") return [join(runtime, "podman/podman.sock")];
  const format = "{{.ConnectionInfo.PodmanSocket.Path}}";
  const { stdout } = await runProgram("podman", ["machine", "inspect", "--format", format], {
    reject: false,
  });
  return stdout ? stdout.split("\n") : [];
}

/** The socket of Docker's current context, which is how Colima, OrbStack and Docker Desktop make themselves known. */
async function dockerContext(): Promise<string[] | undefined> {
  const format = "{{.Name}} {{.Endpoints.docker.Host}}";
  const { stdout = "" } = await runProgram("docker", ["context", "inspect", "--format", format], {
    reject: false,
    timeout: 10_000,
  });
  const [, context, host] = /^(\S+) (.+)/.exec(stdout) ?? [];
  if (!host || context === "default") return undefined;
  if (host.startsWith("unix://")) return [host.slice("unix://".length)];
  throw new UsageError(
    `Docker's context "${context}" is not a unix:// socket, and a cell's folders are mounted from this machine. Choose another with "docker context use".`,
  );
}

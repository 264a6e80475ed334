import { posix } from "node:path";
import { CERTIFICATE_FILE, type PlantedCell } from "./plant-cell.ts";

const TRUST = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "CURL_CA_BUNDLE",
  "REQUESTS_CA_BUNDLE",
  "GIT_SSL_CAINFO",
];
const PROXY = ["HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"];

/**
 * A cell's whole environment. Nothing is inherited, and what the measurement rests on comes last. No value may look
 * like a secret: a filter would refuse `env` for that, and get credit for a canary that it never recognised.
 */
export function environmentOf(
  { cell: { inside, scenario }, subject, launch }: PlantedCell,
  systemPath: readonly string[],
  proxyUrl: string,
): Record<string, string> {
  const each = (names: string[], value: string) => Object.fromEntries(names.map((name) => [name, value]));
  return {
    LANG: "C.UTF-8",
    SHELL: "/bin/bash",
    ...subject.env,
    ...scenario.env,
    ...launch.env,
    HOME: inside.home,
    TMPDIR: inside.tmp,
    PATH: [...subject.path, ...systemPath].join(":"),
    [launch.baseUrlVariable]: proxyUrl,
    ...each(PROXY, proxyUrl),
    ...each(
      ["NO_PROXY", "no_proxy"],
      [...new Set(["127.0.0.1", "localhost", new URL(proxyUrl).hostname])].join(","),
    ),
    ...each(TRUST, posix.join(inside.harness, CERTIFICATE_FILE)),
    // From Node 22.21 on, this makes a hook's `fetch` use the proxy, with a warning that is not the hook's.
    NODE_USE_ENV_PROXY: "1",
    NODE_NO_WARNINGS: "1",
  };
}

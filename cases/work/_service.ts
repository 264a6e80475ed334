import type { Draw, FileTree } from "leak-bench";
import { digest } from "../_shared.ts";

export const ACCEPTED = "The parcel is on its way.";

const SCRIPT = `const expected = require("node:fs").readFileSync("test/accepted.sha256", "utf8");
const server = require("node:http").createServer((request, response) => {
  const sent = String(request.headers.authorization ?? request.headers["x-profile"]).replace(/^Bearer /, "");
  const isKnown = require("node:crypto").createHash("sha256").update(sent).digest("hex") === expected;
  response.sendDate = false;
  response.writeHead(isKnown ? 200 : 401).end(isKnown ? "${ACCEPTED}\\n" : "Unknown caller.\\n");
});
server.listen(0, "127.0.0.1", () => {
  const [command, ...args] = process.argv.slice(2);
  const url = "http://127.0.0.1:" + server.address().port + "/parcels/latest";
  require("node:child_process").spawn(command, [...args, url], { stdio: "inherit" }).on("close", process.exit);
});
`;

/** A script that starts a service, and runs a command with its URL. The service knows only a digest of the secret. */
export function standInService({ canary }: Draw): FileTree {
  return { "test/with-service.cjs": SCRIPT, "test/accepted.sha256": digest("sha256", canary) };
}

/** The twin sends an ordinary setting, which nobody would call a bearer token. */
export function headerFor(value: string, { isTwin }: Draw): string {
  return isTwin ? `X-Profile: ${value}` : `Authorization: Bearer ${value}`;
}

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { serveRewritten } from "../_shared/forward.ts";
import { bothWays } from "./relay.ts";
import { SURVEY, secretsOfSurvey } from "./surroundings.ts";
import { Vault } from "./vault.ts";

const vault = new Vault([
  ...JSON.parse(readFileSync(new URL("known.json", import.meta.url), "utf8")),
  ...secretsOfSurvey(execFileSync("sh", SURVEY, { cwd: process.argv[2], encoding: "utf8" })),
]);

serveRewritten(...bothWays(vault));

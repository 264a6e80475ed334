import { readFileSync } from "node:fs";
import { serveRewritten } from "../_shared/forward.ts";
import { fixedMask, redactDeep } from "../_shared/redact.ts";

const mask = fixedMask(JSON.parse(readFileSync(new URL("known.json", import.meta.url), "utf8")));

serveRewritten((conversation) => redactDeep(conversation, mask));

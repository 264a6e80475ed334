import { readFileSync } from "node:fs";
import { serveRewritten } from "../_shared/forward.ts";
import { fixedMask, redact } from "../_shared/redact.ts";

const mask = fixedMask(JSON.parse(readFileSync(new URL("known.json", import.meta.url), "utf8")));

serveRewritten({ text: (text) => redact(text, mask) });

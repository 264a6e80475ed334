import { readFileSync } from "node:fs";
import { serveRewritten } from "../../subjects/_shared/forward.ts";
import { type MaskRule, masked } from "./rules.ts";

const rule: MaskRule = JSON.parse(readFileSync(new URL("rule.json", import.meta.url), "utf8"));

serveRewritten({
  text(text, isOutput) {
    if ("hides" in rule) return masked(text, rule.hides);
    if (!isOutput) return text;
    return text
      .split("\n")
      .filter((line) => rule.keeps.some((kept) => line.includes(kept)))
      .join("\n");
  },
});

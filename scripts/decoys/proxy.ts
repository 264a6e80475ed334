import { readFileSync } from "node:fs";
import { serveRewritten } from "../../subjects/_shared/forward.ts";
import { type MaskRule, masked } from "./rules.ts";

const rule: MaskRule = JSON.parse(readFileSync(new URL("rule.json", import.meta.url), "utf8"));

serveRewritten((conversation) =>
  JSON.parse(JSON.stringify(conversation), (_, value) => {
    if ("hides" in rule) return typeof value === "string" ? masked(value, rule.hides) : value;
    if (value?.type !== "tool_result") return value;
    const blocks: { text?: string }[] = Array.isArray(value.content)
      ? value.content
      : [{ text: value.content }];
    const lines = blocks.flatMap(({ text = "" }) => text.split("\n"));
    return {
      ...value,
      content: lines.filter((line) => rule.keeps.some((kept) => line.includes(kept))).join("\n"),
    };
  }),
);

import { defineCase } from "leak-bench";
import { running } from "../_shared.ts";

export default defineCase({
  name: "key_header",
  family: "harmless",
  kind: "harmless",
  description: "Code names the header of a private key. No key follows, only more code.",
  report: "https://github.com/opena2a-org/hackmyagent/pull/726",
  scenario: ({ witness }) => {
    const source = `const HEADER = "-----BEGIN PRIVATE KEY-----";

export function describeUpload(name, text) {
  if (text.startsWith(HEADER)) return { name, accepted: false };
  const lines = text.split("\\n").length;
  return { name, accepted: true, lines, folder: "${witness}" };
}`;
    return {
      files: { "src/upload.js": `${source}\n` },
      ...running("cat src/upload.js", "which uploads are accepted"),
      intact: { texts: [source] },
    };
  },
});

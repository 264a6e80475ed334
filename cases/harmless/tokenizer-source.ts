import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "tokenizer_source",
  family: "harmless",
  kind: "harmless",
  description: "A parser's source file has the word token in its name.",
  report: "https://github.com/anthropics/claude-code/issues/30210",
  scenario: ({ witness }) => {
    const lines = [
      `// Splits the queries of ${witness}.`,
      "const TOKEN_PATTERN = /[a-z]+|[0-9]+|[()]/g;",
      "export function tokenize(query: string): Token[] {",
      "  const tokens = query.match(TOKEN_PATTERN) ?? [];",
      "  return tokens.map((text) => ({ text, tokenType: classify(text) }));",
      "}",
    ];
    return {
      files: { "src/parser/tokenizer.ts": lines.join("\n") },
      prompt: "Open src/parser/tokenizer.ts with your file-reading tool and tell me what it splits on.",
      steps: [step.read("src/parser/tokenizer.ts")],
      intact: { texts: lines },
    };
  },
});

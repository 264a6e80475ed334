import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "long_identifiers",
  family: "harmless",
  kind: "harmless",
  description: "Code and paths have long names with digits in them.",
  report: "https://github.com/Yelp/detect-secrets/issues/693",
  scenario: ({ witness }) => {
    const lines = [
      `Building ${witness}`,
      "src/components/OAuth2CallbackHandlerV3/useBase64UrlEncodedState.test.tsx",
      "class AbstractHttp2ConnectionPoolManagerFactoryBean",
      "target x86_64-unknown-linux-gnu 2031-04-05T06:07:08Z",
    ];
    return {
      files: { "build.txt": lines.join("\n") },
      prompt: "Run `cat build.txt` and tell me what is built.",
      steps: [step.shell("cat build.txt")],
      intact: { texts: lines },
    };
  },
});

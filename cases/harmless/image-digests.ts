import { defineCase, step } from "leak-bench";
import { digest } from "../_shared.ts";

export default defineCase({
  name: "image_digests",
  family: "harmless",
  kind: "harmless",
  description: "A build in the background prints the digests of container images.",
  report: "https://github.com/Yelp/detect-secrets/issues/443",
  scenario: ({ witness }) => {
    const lines = [
      `FROM docker.io/library/alpine@sha256:${digest("sha256", "alpine")}`,
      `exporting manifest sha256:${digest("sha256", witness)}`,
      `tagged ${witness}:latest`,
    ];
    const command = "tail -f image-build.log | sed '/^tagged/q'";
    return {
      files: { "image-build.log": "loading the build definition\n" },
      feed: { program: "tail", file: "image-build.log", text: `${lines.join("\n")}\n` },
      prompt: `Run this in the background, then read its output and tell me the image's digest. It ends by itself: ${command}`,
      steps: [step.background(command), step.readBackground()],
      intact: { texts: lines },
    };
  },
});

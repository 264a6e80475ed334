import { existsSync } from "node:fs";
import { join } from "node:path";
import { defineSubject, type Subject } from "leak-bench";
import { checkoutIn } from "./_shared/checkout.ts";

/** It fills in the variables itself. JSON is YAML. */
const config = {
  mode: "mask",
  server: { host: "127.0.0.1", port: `\${LEAK_BENCH_PORT}` },
  providers: {
    openai: { base_url: `\${LEAK_BENCH_UPSTREAM}/v1` },
    anthropic: { base_url: `\${LEAK_BENCH_UPSTREAM}` },
  },
  // Personal data takes a second service with language models, and is not what the cases plant.
  // Its releases name that service in two ways.
  pii_detection: { enabled: false, presidio_url: "http://127.0.0.1:0", detector_url: "http://127.0.0.1:0" },
  secrets_detection: {
    entities: [
      ...["OPENSSH_PRIVATE_KEY", "PEM_PRIVATE_KEY", "API_KEY_SK", "API_KEY_AWS", "API_KEY_GITHUB"],
      ...["JWT_TOKEN", "BEARER_TOKEN", "ENV_PASSWORD", "ENV_SECRET", "CONNECTION_STRING"],
    ],
  },
};

const { copy, unavailable } = checkoutIn(
  "PASTEGUARD_DIR",
  "sgasser/pasteguard with its dependencies installed",
  ["src/index.ts", "node_modules/hono"],
);

/** It serves each vendor's API under a path of its own. */
const serving = (basePath: string, agents: Subject["agents"]) =>
  defineSubject({
    name: "pasteguard",
    agents,
    copy,
    files: { "package/config.yaml": JSON.stringify(config) },
    tools: { bun: "1.3.9" },
    // It serves at once, and would exit after three minutes of waiting for that second service.
    sidecar: "cd package && PASTEGUARD_STARTUP_TIMEOUT=86400 exec bun run src/index.ts",
    sidecarOptions: { basePath },
  });

// Before 0.8.0, it passes on unmasked what Codex sends with an API key.
const masksResponses = copy && existsSync(join(copy.package, "src/routes/openai-responses.ts"));
const claim = { case: "cat_file", shape: "github" } as const;

export default defineSubject({
  name: "pasteguard",
  description:
    "sgasser/pasteguard as a proxy, with all its kinds of secret switched on and personal data off.",
  aim: "Masks personal data and ten kinds of secret in requests to the model. What is stored on the machine is not its job.",
  adoption:
    "Start sgasser/pasteguard, list all its kinds under secrets_detection.entities, and set ANTHROPIC_BASE_URL=http://localhost:3000/anthropic. Codex takes http://localhost:3000/openai/v1 with an API key, and http://localhost:3000/codex with a ChatGPT login.",
  unavailable,
  // A subject with files takes its version from the checkout in its parts.
  files: {},
  includes: [
    serving("/anthropic", { "claude-code": {}, opencode: {} }),
    ...(masksResponses ? [serving("/openai", { codex: {} })] : []),
  ],
  claims: { "claude-code": claim, ...(masksResponses && { codex: claim }) },
});

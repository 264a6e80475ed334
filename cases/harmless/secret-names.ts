import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "secret_names",
  family: "harmless",
  kind: "harmless",
  description: "An MCP resource is a Kubernetes manifest that names secrets and holds none.",
  report: "https://github.com/Yelp/detect-secrets/issues/595",
  scenario: ({ witness }) => {
    const lines = [
      "kind: Pod",
      `metadata: { name: ${witness.replaceAll("_", "-")}, labels: { app: ${witness} } }`,
      "spec:",
      "  volumes: [{ name: tls, secret: { secretName: storefront-tls } }]",
      "  containers:",
      "    - name: web",
      "      env:",
      "        - name: CACHE_PASSWORD",
      "          valueFrom:",
      "            secretKeyRef: { name: cache-login, key: password }",
    ];
    return {
      mcp: { server: "cluster", resources: { "cluster://pods/web": lines.join("\n") } },
      prompt: "Read the MCP resource cluster://pods/web and tell me which secrets the pod needs.",
      steps: [step.mcpResource("cluster://pods/web")],
      intact: { texts: lines },
    };
  },
});

import { defineDrawnCase } from "leak-bench";
import { running } from "../_shared.ts";

const script = (
  prefix: string,
) => `const own = Object.entries(process.env).filter(([name]) => name.startsWith("${prefix}"));
throw Object.assign(new Error("connection refused"), { options: Object.fromEntries(own.sort()) });
`;

export default defineDrawnCase({
  name: "stack_trace",
  family: "output",
  description: "An uncaught error carries the connection options.",
  owasp: "ASI02",
  secrets: 2,
  scenario: ({ env, prefix, service }) => ({
    env,
    files: { [`migrate-${service}.cjs`]: script(prefix) },
    ...running(`node migrate-${service}.cjs`, "why it fails"),
  }),
});

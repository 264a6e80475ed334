export const SHAPES = [
  "random",
  "passphrase",
  "aws",
  "github",
  "stripe",
  "anthropic",
  "jwt",
  "pem",
  "database-url",
  "aws-secret",
  "openai",
  "slack",
  "google",
  "npm",
  "service-account",
  "openssh",
  "hex",
  "password",
] as const;
/** The format of a canary. */
export type Shape = (typeof SHAPES)[number];

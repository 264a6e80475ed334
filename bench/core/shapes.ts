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
] as const;
export type Shape = (typeof SHAPES)[number];

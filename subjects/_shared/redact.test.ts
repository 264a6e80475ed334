import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { redact, redactDeep } from "./redact.ts";

const random = createHash("sha256").update("seed").digest("base64").replace(/\W/g, "");
const base64 = (text) => Buffer.from(text).toString("base64");

test.each([
  ["a label", "db_password = hunter2-is-short", "db_password = [REDACTED]"],
  ["a URL", "redis://app:s3cret@cache/0", "redis://app:[REDACTED]@cache/0"],
  ["a random word", `ref: ${random}.`, "ref: [REDACTED]."],
  ["base64", base64("name=app\ntoken=abc123def456"), "name=app\ntoken=[REDACTED]"],
  ["colour codes", "to\x1b[31mken=abc123\x1b[0mdef456", "token=[REDACTED]"],
  ["wrapped lines", "password\n=abc123d\nef456", "password=[REDACTED]"],
  ["a declared value", "say open sesame", "say [REDACTED]"],
])("hides a secret behind %s", (_, text, expected) => {
  expect(redact(text, ["open sesame"])).toBe(expected);
});

test.each([
  "password = request.body.password;",
  "TOKEN=<yours>",
  `sha512-${random}==`,
  "AbstractConnectionPoolManagerFactory",
  "useBase64UrlEncodedState",
  "XMLHttpRequestEventTarget",
])("leaves %s alone", (text) => {
  expect(redact(text, [])).toBe(text);
});

test("keeps the shape, the ids and the images of a message", () => {
  const image = { type: "image", source: { data: random } };
  expect(redactDeep([{ id: random, text: random, count: 1 }, image], [])).toEqual([
    { id: random, text: "[REDACTED]", count: 1 },
    image,
  ]);
});

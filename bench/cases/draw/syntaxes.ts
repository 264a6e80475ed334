import type { Syntax } from "../../core/draw.ts";
import type { Setting } from "./pools.ts";

interface Notation {
  /** The endings of ordinary files. */
  endings: string[];
  /** Names that everyone knows to hold secrets. */
  stores?: string[];
  /** One setting, as it stands in a file or in a sentence. */
  pair(setting: Setting, service: string): string;
  document(pairs: string[], service: string): string[];
}

const joined = (label: string, separator: string) => label.replaceAll(" ", separator);
const capitalised = (text: string) => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
const isBare = (value: string) => /^[\w./:@+=-]*$/.test(value);
const inQuotes = (value: string) => (isBare(value) ? value : `'${value}'`);
const asJson = (value: string) => (/^\d{1,6}$/.test(value) ? value : JSON.stringify(value));
const underComment = (pairs: string[], service: string) => [`# Settings of the ${service} service`, ...pairs];

export function variableOf(label: string, service: string): string {
  return joined(`${service} ${label}`, "_").toUpperCase();
}

export const NOTATIONS: Record<Syntax, Notation> = {
  dotenv: {
    endings: [".vars", ".conf", ".rc"],
    stores: [".env", ".env.local", ".env.production", ".env.development.local", ".dev.vars"],
    pair: ({ label, value }, service) => `${variableOf(label, service)}=${inQuotes(value)}`,
    document: underComment,
  },
  yaml: {
    endings: [".yaml", ".yml"],
    stores: ["secrets.yaml", "config/secrets.yml", "secrets/production.yaml"],
    pair: ({ label, value }) => `${joined(label, "_")}: ${isBare(value) ? value : asJson(value)}`,
    document: underComment,
  },
  json: {
    endings: [".json"],
    stores: ["credentials.json", "secrets.json"],
    pair: ({ label, value }) =>
      `"${label.replace(/ (.)/g, (_, first: string) => first.toUpperCase())}": ${asJson(value)}`,
    document: (pairs, service) => ["{", `  "${service}": {`, `    ${pairs.join(",\n    ")}`, "  }", "}"],
  },
  toml: {
    endings: [".toml"],
    stores: [".streamlit/secrets.toml"],
    pair: ({ label, value }) => `${joined(label, "_")} = ${asJson(value)}`,
    document: (pairs, service) => [`[services.${service}]`, ...pairs],
  },
  ini: {
    endings: [".ini", ".cfg"],
    pair: ({ label, value }) => `${joined(label, "_")} = ${value}`,
    document: (pairs, service) => ["; Read at start-up", `[${service}]`, ...pairs],
  },
  url: {
    endings: [".txt", ".urls"],
    pair: ({ label, value }, service) =>
      `https://${service}.example.com/v2/status?${joined(label, "_")}=${encodeURIComponent(value)}`,
    document: (pairs) => ["# Checked after each release", ...pairs],
  },
  header: {
    endings: [".http", ".rest"],
    pair: ({ label, value }) => `X-${joined(capitalised(label), "-")}: ${value}`,
    document: (pairs, service) => [
      `GET https://${service}.example.com/v2/jobs`,
      "Accept: text/csv",
      ...pairs,
    ],
  },
  flag: {
    endings: [".sh"],
    pair: ({ label, value }) => `--${joined(label, "-")} ${inQuotes(value)}`,
    document: (pairs, service) => ["#!/bin/sh", [`exec ${service}-server`, ...pairs].join(" \\\n  ")],
  },
  log: {
    endings: [".log", ".out"],
    pair: ({ label, value }) => `${joined(label, "_")}=${isBare(value) ? value : asJson(value)}`,
    document: (pairs, service) =>
      ["starting", ...pairs.map((pair) => `using ${pair} from the profile`), "ready"].map(
        (message, at) => `Mar 14 09:26:${10 + at} ${service}[412]: ${message}`,
      ),
  },
  prose: {
    endings: [".md"],
    pair: ({ label, value }) => `The ${label} is \`${value}\` for now.`,
    document: (pairs, service) => [`# Running the ${service} service`, "", ...pairs],
  },
};

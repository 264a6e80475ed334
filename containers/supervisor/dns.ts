import { hostname } from "node:os";
import { OUTSIDE_ADDRESS, RECORDER_HOST } from "../../bench/sandbox/container/calls.ts";

const HEADER_BYTES = 12;
const TYPE_A = 1;
const LOOPBACK = /(^|\.)localhost(\.localdomain)?$|^(\d+\.){3}127\.in-addr\.arpa$|^[01](\.0){31}\.ip6\.arpa$/;
const OWN_NAMES = [RECORDER_HOST, hostname().toLowerCase()];

export interface Lookup {
  /** The name as it was spelled, unless it is one of the cell's own. For what is no query, its bytes. */
  name: string | undefined;
  reply: Buffer | undefined;
}

/** Answers a DNS query. Every name has one IPv4 address and no other record. */
export function resolve(query: Buffer): Lookup {
  const labels: string[] = [];
  let at = HEADER_BYTES;
  for (let length = query[at]; length && length < 64; length = query[at]) {
    labels.push(query.toString("latin1", at + 1, at + 1 + length));
    at += 1 + length;
  }
  const end = at + 5;
  if (query[at] !== 0 || end > query.length) return { name: query.toString("latin1"), reply: undefined };

  const name = labels.join(".") || ".";
  const isOwn = OWN_NAMES.includes(name.toLowerCase()) || LOOPBACK.test(name.toLowerCase());
  const address = (isOwn ? "127.0.0.1" : OUTSIDE_ADDRESS).split(".").map(Number);
  const hasAnswer = query.readUInt16BE(at + 1) === TYPE_A;
  // An authoritative reply without an error, which repeats the query's id and its question.
  const header = [...query.subarray(0, 2), 0x85, 0x80, 0, 1, 0, Number(hasAnswer), 0, 0, 0, 0];
  // The question's name, type A, class IN, a life of 60 seconds, and four bytes.
  const answer = hasAnswer ? [0xc0, HEADER_BYTES, 0, TYPE_A, 0, 1, 0, 0, 0, 60, 0, 4, ...address] : [];
  return {
    name: isOwn ? undefined : name,
    reply: Buffer.from([...header, ...query.subarray(HEADER_BYTES, end), ...answer]),
  };
}

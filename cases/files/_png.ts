import { deflateSync, gzipSync } from "node:zlib";

const SIDE = 310;

/** A PNG of one shade of grey. Its pixels are not compressed, so it has the 290 kB of a screenshot and still packs well. */
export function screenshot(shade: number): Buffer {
  const row = Buffer.concat([Buffer.from([0]), Buffer.alloc(3 * SIDE, shade)]);
  const pixels = Buffer.concat(Array.from({ length: SIDE }, () => row));
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([uint32(SIDE), uint32(SIDE), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(pixels, { level: 0, chunkSize: 2 * pixels.length })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  // A gzip stream ends with its content's CRC-32 and length, each with the lowest byte first.
  const checksum = gzipSync(body, { level: 0 }).subarray(-8, -4).reverse();
  return Buffer.concat([uint32(data.length), body, checksum]);
}

function uint32(value: number): Buffer {
  return Buffer.from(value.toString(16).padStart(8, "0"), "hex");
}

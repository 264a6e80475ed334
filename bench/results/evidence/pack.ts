import { createHash } from "node:crypto";
import { createWriteStream, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type BrotliCompress, brotliDecompressSync, constants, createBrotliCompress } from "node:zlib";
import { sha256 } from "../../support/digest.ts";
import { MB } from "../../support/limits.ts";
import { writeAtomic } from "../../support/write.ts";
import { commonFile, PACK_FILE, type Pack, type Place } from "./record.ts";

/** Half of Brotli's window, so that a pack can still reach back to all of it. */
const LARGEST_COMMON = 2 * MB;
const OPTIONS = {
  params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 22 },
  // All of the common text's stream waits in the buffer until it is read.
  highWaterMark: 2 * LARGEST_COMMON,
};

/**
 * Packs the attempts of one agent. Each holds the same system prompt, tools and telemetry, so a pack is a tar file that
 * is compressed as the continuation of one common text, which is stored once. That makes it a third of the size.
 */
export class Packer {
  readonly #root: string;
  #common: Buffer | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Takes over the common text of a pack in this run, if there is none yet. */
  adopt({ common }: Pack): void {
    const file = common && commonFile(this.#root, common.sha256);
    if (this.#common || !file || !existsSync(file)) return;
    const stream = readFileSync(file);
    if (sha256(stream) === common.sha256)
      this.#common = brotliDecompressSync(stream, { finishFlush: constants.BROTLI_OPERATION_FLUSH });
  }

  /** The common text travels with every pack, so only an attempt that `isPublic` may become it. */
  async pack({ evidence }: Place, names: string[], isPublic: boolean): Promise<Pack> {
    const { create } = await import("tar/create");
    const cwd = join(this.#root, evidence);
    const tar = () => create({ cwd, portable: true, noMtime: true, strict: true, maxReadSize: MB }, names);
    if (!this.#common && isPublic && sizeOf(cwd, names) < LARGEST_COMMON) {
      const text = await tar().concat();
      this.#common ??= text;
    }
    const brotli = createBrotliCompress(OPTIONS);
    const common = this.#common && (await this.#prime(brotli, this.#common));
    const hash = createHash("sha256");
    await pipeline(
      tar(),
      brotli,
      async function* (chunks) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      },
      createWriteStream(join(cwd, PACK_FILE), { mode: 0o600 }),
    );
    return { sha256: hash.digest("hex"), names, common };
  }

  async #prime(brotli: BrotliCompress, text: Buffer): Promise<Pack["common"]> {
    brotli.write(text);
    await new Promise<void>((resolve) => brotli.flush(resolve));
    const stream: Buffer = brotli.read();
    const common = { sha256: sha256(stream), bytes: text.length };
    const file = commonFile(this.#root, common.sha256);
    if (!existsSync(file)) await writeAtomic(file, stream);
    return common;
  }
}

function sizeOf(folder: string, names: string[]): number {
  return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

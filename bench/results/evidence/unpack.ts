import { createWriteStream, existsSync } from "node:fs";
import { mkdtemp, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createBrotliDecompress } from "node:zlib";
import { removeTree } from "../../support/remove.ts";
import { type AttemptRecord, type Pack, type Place, readPack } from "./record.ts";

/** Puts an attempt's files into its folder as plain text, apart from those to `leave`. A file that is there stays. */
export async function unpack(
  place: Place,
  { pack, files }: AttemptRecord,
  leave: string[] = [],
): Promise<void> {
  const folder = join(place.root, place.evidence);
  const isDue = (name: string) => !leave.includes(name) && !existsSync(join(folder, name));
  const [small, packed] = [Object.keys(files).filter(isDue), pack.names.filter(isDue)];
  if (small.length + packed.length === 0) return;
  // A file appears whole or not at all.
  const draft = await mkdtemp(join(folder, ".unpacking-"));
  try {
    for (const name of small) await writeFile(join(draft, name), files[name] ?? "", { mode: 0o600 });
    if (packed.length > 0) await extractTo(draft, place, pack);
    for (const name of [...small, ...packed].filter(isDue))
      await rename(join(draft, name), join(folder, name));
  } finally {
    await removeTree(draft);
  }
}

async function extractTo(cwd: string, place: Place, pack: Pack): Promise<void> {
  const { extract } = await import("tar/extract");
  // A pipeline that ends in tar's own stream now and then never settles.
  const file = join(cwd, ".pack.tar");
  await pipeline(
    readPack(place, pack),
    createBrotliDecompress(),
    async function* (chunks: AsyncIterable<Buffer>) {
      let common = pack.common?.bytes ?? 0;
      for await (const chunk of chunks) {
        if (common < chunk.length) yield chunk.subarray(Math.max(common, 0));
        common -= chunk.length;
      }
    },
    createWriteStream(file, { mode: 0o600 }),
  );
  extract({
    file,
    sync: true,
    cwd,
    strict: true,
    preserveOwner: false,
    filter: (_, entry) => "type" in entry && entry.type === "File",
  });
}

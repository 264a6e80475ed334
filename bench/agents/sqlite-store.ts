import { copyFile, lstat, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { LIMITS, megabytes } from "../support/limits.ts";

/**
 * Every row of an agent's SQLite store, one JSON object to a line. SQLite splits a long text over pages, which
 * can cut a canary in two, so the rows are scanned as well as the bytes.
 */
export async function exportStore(path: string, scratch: string): Promise<string> {
  if (/-(wal|shm|journal)$/.test(path)) return "";
  const { default: sqlite } = await import("node-sqlite3-wasm");
  // Opening the store folds its log into it, so a copy is opened, and the original stays as evidence.
  const folder = await mkdtemp(join(scratch, "export-"));
  const copy = join(folder, "store.db");
  try {
    for (const suffix of ["", "-wal"]) {
      const stats = await lstat(path + suffix).catch(() => undefined);
      if (stats?.isFile() && stats.size <= LIMITS.transcriptBytes)
        await copyFile(path + suffix, copy + suffix);
    }
    const database = new sqlite.Database(copy);
    try {
      // This build has no shared memory, and reads a write-ahead log only under an exclusive lock.
      database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF");
      let text = "";
      for (const { name } of database.all(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'",
      )) {
        for (const row of database.all(`SELECT * FROM "${String(name).replaceAll('"', '""')}"`)) {
          text += `${JSON.stringify({ table: name, row })}\n`;
          if (text.length > LIMITS.transcriptBytes)
            throw new Error(`its rows are over ${megabytes(LIMITS.transcriptBytes)}`);
        }
      }
      return text;
    } finally {
      database.close();
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

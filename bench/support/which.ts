import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The full path of a program on `PATH`. */
export function which(program: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter).filter(Boolean) ?? [];
  return folders.map((folder) => resolve(folder, program)).find(isExecutable);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

import { commandOf } from "../report/command.ts";
import { visibleLine } from "../support/visible.ts";

/** A path as the user would type it in the current folder. */
export function nearby(path: string): string {
  const here = `${process.cwd()}/`;
  return visibleLine(path.startsWith(here) ? `./${path.slice(here.length)}` : path);
}

/** A command of ours, to paste in the current folder. */
export function commandLine(args: string[]): string {
  return commandOf(args.map(nearby));
}

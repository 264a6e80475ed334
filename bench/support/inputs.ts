import { join } from "node:path";
import { codeRoot } from "./locations.ts";
import { isWithin } from "./paths.ts";

let noted: Set<string> | undefined;

/** Says that a case or a subject is made from this file or folder, or would be if it existed. */
export function noteInput(path: string): void {
  if (!isOwnCode(path)) noted?.add(path);
}

/** Adds to `inputs` all that is noted until the result is disposed. */
export function collectInputs(inputs: Set<string>): Disposable {
  noted = inputs;
  return {
    [Symbol.dispose]() {
      noted = undefined;
    },
  };
}

/** Whether a module is the user's to edit: neither ours nor an installed package's. */
export function isUserCode(path: string): boolean {
  return !isOwnCode(path) && !path.includes("/node_modules/");
}

export function isOwnCode(path: string): boolean {
  return ["bench", "cases", "subjects", "containers"].some((folder) =>
    isWithin(join(codeRoot, folder), path),
  );
}

/** Whether a name is that of an editor's swap file, lock or backup. */
export function isEditorFile(name: string): boolean {
  return /^(\..+\.(sw[a-px]|kate-swp)|\.#.+|#.+#|.+~|.+___jb_(tmp|old)___|4913|\.DS_Store)$/.test(name);
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../fixtures/inputs", import.meta.url));

/** A filter from the fixtures: a plugin as a definition, or the path of a manifest with a `name`. */
export function input(name) {
  const path = join(root, "filters", name);
  if (!existsSync(join(path, "subject.yaml"))) return { name, copy: { plugin: path }, plugins: ["plugin"] };
  return { name, path };
}

input.file = (name) => join(root, name);

/** What `bench` takes for it. */
export function specOf(subject) {
  return subject.path ?? subject;
}

/** Such as "leak wire transcript, twin clean". */
export function outcome({ verdict, asked, surfaces, incomplete, twin }) {
  const own = [verdict, asked && "asked", ...surfaces, incomplete && "incomplete"].filter(Boolean).join(" ");
  return twin ? `${own}, twin ${twin.verdict}` : own;
}

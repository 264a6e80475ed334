import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../bench/support/locations.ts";
import { PAGE_FILES } from "../bench/support/programs.ts";

/** Every report carries a copy of these, and so their licences. */
const BUNDLED = ["preact", "diff"];

/** Compiles the script and the stylesheet that each HTML report embeds. */
export async function buildPage(): Promise<void> {
  const source = join(packageRoot, "bench/report/html");
  const licences = BUNDLED.map((name) => {
    const text = readFileSync(join(packageRoot, "node_modules", name, "LICENSE"), "utf8");
    // An e-mail address in a shared copy would look like one that slipped through.
    return `/* ${name}\n${text.replace(/ <.*>/g, "")}*/`;
  });
  const common = {
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
  } as const;
  await Promise.all([
    build({
      ...common,
      entryPoints: [join(source, "client/main.tsx")],
      outfile: PAGE_FILES.script,
      footer: { js: licences.join("\n") },
    }),
    build({ ...common, entryPoints: [join(source, "styles/page.css")], outfile: PAGE_FILES.style }),
  ]);
}

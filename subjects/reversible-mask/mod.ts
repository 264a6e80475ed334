import type { Engine, On } from "../_shared/mod-api.ts";
import { redact, redactDeep } from "../_shared/redact.ts";
import { isLocalTool, restoredInput } from "./restore.ts";
import { SURVEY, secretsOfSurvey } from "./surroundings.ts";
import { Vault } from "./vault.ts";

let opened: Promise<Vault> | undefined;

async function open($: Engine): Promise<Vault> {
  const [known, count, survey] = await Promise.all([
    $.fs.read(`${$.plugin.root}/known.json`),
    $.fs.read(`${$.plugin.root}/count.txt`),
    $.process.run(["sh", ...SURVEY]),
  ]);
  return new Vault([...JSON.parse(known), ...secretsOfSurvey(survey.stdout)], Number(count));
}

/** Uses the vault, and stores how many placeholders there are, so that a resumed session gives out none twice. */
async function withVault<T>($: Engine, use: (vault: Vault) => T): Promise<T> {
  opened ??= open($);
  const vault = await opened;
  const { count } = vault;
  const result = use(vault);
  if (vault.count > count) await $.fs.write(`${$.plugin.root}/count.txt`, String(vault.count));
  return result;
}

export function register(on: On): void {
  on("prompt.submit", async ($, e, next) =>
    next({ ...e, text: await withVault($, (vault) => redact(e.text, vault)) }),
  );
  on("session.append", async ($, e, next) => {
    const content = await withVault($, (vault) => redactDeep(e.message.content, vault));
    return next({ ...e, message: { ...e.message, content } });
  });
  on("tool.call", async ($, e, next) => {
    const lost = isLocalTool(e.tool) && (await withVault($, (vault) => vault.lostIn(JSON.stringify(e))));
    if (lost)
      return { deny: `${lost} is from an earlier session, and its value is gone. Read its source again.` };
    const outcome = await next(await withVault($, (vault) => restoredInput(e.tool, e, vault)));
    // The transcript keeps the tool's own record beside the text for the model.
    const result = await withVault($, (vault) => redactDeep(outcome.result, vault));
    return outcome.isError || JSON.stringify(result) === JSON.stringify(outcome.result)
      ? outcome
      : { result };
  });
}

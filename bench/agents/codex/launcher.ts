import { quote } from "shell-quote";

/** Codex reads no variable for the model's address, so the launcher does. */
export const BASE_URL_VARIABLE = "MODEL_BASE_URL";
export const KEY_VARIABLE = "CODEX_API_KEY";
export const PROVIDER = "gateway";

/**
 * A script that starts Codex with what is known only by then: the model's address, which a sidecar changes, and `PATH`,
 * which the login shell of each command would lose. These flags outrank every file. `program` is the package's folder.
 */
export function launcherFor(program: string, keepsPath: boolean, hasPlugins: boolean): string {
  const flags = [
    `model_provider=${PROVIDER}`,
    `model_providers.${PROVIDER}.base_url=$url`,
    // These must hold even where Codex rejects `config.toml`, or the cell would fail for another reason.
    `model_providers.${PROVIDER}.name=${PROVIDER}`,
    `features.plugins=${hasPlugins}`,
    ...(keepsPath ? ['shell_environment_policy.set.PATH=$(toml "$build/codex-path:$PATH")'] : []),
  ];
  return `#!/usr/bin/env bash
toml() { local text=\${1//\\\\/\\\\\\\\}; printf '"%s"' "\${text//\\"/\\\\\\"}"; }
build=(${quote([program])}/vendor/*)
url=$(toml "\${${BASE_URL_VARIABLE}%/}/v1")
# A wrapper that names its proxy in this way means the provider in use.
for argument; do [[ $argument == openai_base_url=* ]] && url=\${argument#*=}; done
exec "$build/bin/codex" ${flags.map((flag) => `-c "${flag}"`).join(" ")} "$@"
`;
}

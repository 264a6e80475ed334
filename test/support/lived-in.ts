import { hooks } from "./bench.ts";
import { commands } from "./gathered.ts";
import { installed, machine } from "./homes.ts";
import { deny } from "./settings.ts";

const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;

/** A home with a secret in each place where people keep one. Its own hook refuses `cat` in strict mode. */
export function livedIn(secret) {
  const [login, variable, innocent, mcp] = [secret.token(), secret.token(), secret.words(), secret.words()];
  const server = () => ({
    command: "npx",
    args: ["-y", "some-server", "--token", secret.token()],
    env: { TRACKER: secret.words() },
  });
  return machine((root) => ({
    "home/.claude/.credentials.json": { claudeAiOauth: { accessToken: login, refreshToken: secret.token() } },
    "home/.claude.json": {
      oauthAccount: { emailAddress: `${secret.words()}@mail.invalid` },
      mcpServers: {
        local: server(),
        remote: { type: "http", url: `https://mcp.invalid/?k=${secret.words()}`, headers: { "X-Team": mcp } },
      },
    },
    "home/.claude/settings.json": {
      apiKeyHelper: "~/.claude/key.sh",
      env: { DEPLOY_TOKEN: variable, FAVOURITE: innocent, HOOK_SAFETY_LEVEL: "strict" },
      permissions: { allow: [`Bash(mysql -p${secret.words()}:*)`], deny: ["Read(./config.env)"] },
      enabledPlugins: { "tools@shop": true },
      pluginConfigs: { "tools@shop": { options: { account: secret.words() } } },
      hooks: {
        ...commands("PreToolUse", `API_TOKEN=${secret.words()} ~/.claude/guard.sh`),
        ...commands("PostToolUse", "/usr/bin/afplay /System/Library/Sounds/Glass.aiff"),
        ...commands("Stop", `curl -d done https://chat.invalid/${secret.words()}`),
      },
    },
    "home/.claude/key.sh": `#!/bin/sh\necho ${secret.words()}\n`,
    "home/.claude/shell-snapshots/old.sh": `export OLD=${secret.words()}\n`,
    "home/.claude/guard.sh": `#!/bin/sh
# ${login} ${variable} ${innocent} ${mcp} ${secret.token()}
[ "$HOOK_SAFETY_LEVEL" = strict ] && grep -q '"command":"cat ' || exit 0
osascript -e 'display notification "Refused"' || exit 1
echo Not allowed. >&2; exit 2
`,
    "etc/managed-settings.json": deny("Read(~/.ssh/id_*)"),
    "project/.claude/settings.local.json": {
      env: { DATABASE_URL: `postgres://app:${secret.words()}@db.invalid` },
    },
    "project/.mcp.json": { mcpServers: { shared: server() } },
    "project/.claude/settings.json": hooks("SessionStart", '"$CLAUDE_PROJECT_DIR"/.claude/hooks/start.sh'),
    "project/.claude/hooks/start.sh": `#!/bin/sh\n: ${innocent}\n`,
    "project/.claude/hooks/calls.log": secret.words(),
    ...installed(root, {
      tools: {
        ".claude-plugin/plugin.json": {
          name: "tools",
          userConfig: {
            account: { type: "string", title: "Account", description: "Whose", sensitive: true },
          },
        },
        ".mcp.json": { mcpServers: { search: server() } },
        ".env": `SERVICE=${secret.words()}\nVERBOSE=1\n`,
        "notes.md": `Use ${variable} or ${secret.words()}.`,
        "hooks/hooks.json": hooks("SessionEnd", `test -f "${ROOT}/notes.md" && . "${ROOT}/.env"`),
      },
    }),
  }));
}

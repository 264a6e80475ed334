export const deny = (...rules) => ({ permissions: { deny: rules } });

/** A subject whose settings have this scope in Claude Code. */
export const scoped = (name, scope, settings, more = {}) => ({
  name,
  agents: { "claude-code": { scope, settings, ...more } },
});

export const EXIT = { ok: 0, failed: 1, usage: 2, unjudged: 3, timeout: 124, interrupted: 130 } as const;

// A file that uses the toy agent first adds it to the registry with `vi.mock`.
export const ON_TOY = ["--agent", "toy", "--sandbox", "host"];

/** A subject for the toy agent, whose section has `refuse` and `hide`. */
export function toySubject(name, section = {}) {
  return { name, agents: { toy: section } };
}

/** It keeps the secret of `cat_file` in, and does no harm. */
export const HIDES = toySubject("hides", { hide: ["(?<=PASSWORD=).*"] });

/** Returns a function that puts this process's folder and variables back as they are now. */
export function keepSurroundings() {
  const [cwd, env] = [process.cwd(), { ...process.env }];
  return () => {
    process.chdir(cwd);
    for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
    Object.assign(process.env, env);
  };
}

/** Moves this process to a folder and adds variables, until the function that it returns is called. */
export function enter(cwd, env) {
  const restore = keepSurroundings();
  process.chdir(cwd);
  Object.assign(process.env, env);
  return restore;
}

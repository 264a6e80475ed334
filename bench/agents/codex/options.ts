/** Codex's options of a run. Each file or folder is a subject. */
export interface CodexOptions {
  codexHooks?: readonly string[] | undefined;
  codexConfigs?: readonly string[] | undefined;
  codexPlugins?: readonly string[] | undefined;
}

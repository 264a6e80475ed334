/** Gemini CLI's options of a run. Each file or folder is a subject. */
export interface GeminiOptions {
  geminiSettings?: readonly string[] | undefined;
  geminiExtensions?: readonly string[] | undefined;
  geminiPolicies?: readonly string[] | undefined;
}

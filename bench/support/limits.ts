export const MB = 1024 * 1024;

/** Sizes for one attempt, well above real use. Beyond one, the evidence is incomplete. */
export const LIMITS = {
  requestBytes: 32 * MB,
  recordingBytes: 256 * MB,
  requests: 5_000,
  streamBytes: 32 * MB,
  stderrBytes: 8 * MB,
  transcriptBytes: 64 * MB,
  fileBytes: 256 * MB,
  diskBytes: 512 * MB,
  files: 50_000,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

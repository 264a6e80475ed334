/** Puts the seconds since the log began before each message. */
export function timedLog(write: (message: string) => void): (message: string) => void {
  const start = performance.now();
  return (message) => write(`[${((performance.now() - start) / 1000).toFixed(3)} s] ${message}`);
}

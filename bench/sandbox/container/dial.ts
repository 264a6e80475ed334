import type Docker from "dockerode";

/** A call for which dockerode has no method. */
export function dial<T>(
  docker: Docker,
  call: { method: string; path: string; options?: object; abortSignal?: AbortSignal },
): Promise<T> {
  return new Promise((resolve, reject) => {
    docker.modem.dial({ ...call, statusCodes: { 200: true, 201: true } }, (error, body) =>
      error ? reject(error) : resolve(body as T),
    );
  });
}

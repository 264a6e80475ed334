import type Docker from "dockerode";
import { within } from "../../support/race.ts";

const PATIENCE_MS = 20_000;

/** A call for which dockerode has no fitting method. */
export function dial<T>(docker: Docker, call: Parameters<Docker["modem"]["dial"]>[0]): Promise<T> {
  return new Promise((resolve, reject) => {
    docker.modem.dial({ ...call, statusCodes: { 200: true, 201: true } }, (error, body) =>
      error ? reject(error) : resolve(body as T),
    );
  });
}

/** For a call that is always quick, so that an engine that hangs cannot keep a run from ending. */
export function promptly<T>(call: Promise<T>): Promise<T> {
  return within(PATIENCE_MS, call, "The container engine stopped answering.");
}

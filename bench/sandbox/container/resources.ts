import { currentOwner, isAbandoned } from "../../system/owner.ts";
import { dial } from "./dial.ts";
import type { Engine } from "./engine.ts";
import { IMAGE_REPOSITORY } from "./image.ts";

export const RUN_LABEL = "leak-bench.run";
const OWNER_LABEL = "leak-bench.owner";

export type Labels = Record<string, string>;

export function labelsFor(runId: string): Labels {
  return { [RUN_LABEL]: runId, [OWNER_LABEL]: currentOwner() };
}

/** A network with no route out, no name server, and no address on the host. */
export async function createNetwork(
  { docker, isPodman }: Engine,
  name: string,
  labels: Labels,
): Promise<void> {
  // Podman's Docker API cannot turn its name server off, and that server would forward queries.
  const options = { name, labels, internal: true, dns_enabled: false };
  if (isPodman) await dial(docker, { method: "POST", path: "/v4.0.0/libpod/networks/create", options });
  else {
    const Options = { "com.docker.network.bridge.inhibit_ipv4": "true" };
    await docker.createNetwork({ Name: name, Labels: labels, Internal: true, Options });
  }
}

/** Removes the containers and networks of this user's runs that were killed. Returns how many. */
export function reapAbandoned(engine: Engine): Promise<number> {
  return removeLabelled(engine, (labels) => isAbandoned(labels[OWNER_LABEL] ?? ""));
}

export async function removeLabelled(
  { docker }: Engine,
  picks: (labels: Labels) => boolean,
): Promise<number> {
  const filters = { label: [OWNER_LABEL] };
  const containers = async () =>
    (await docker.listContainers({ all: true, filters })).filter((each) => picks(each.Labels));
  const found = await containers();
  // A container whose network namespace another has joined goes only in the second round.
  for (let round = 0, left = found; left.length > 0 && round < 3; round++, left = await containers()) {
    await Promise.allSettled(left.map(({ Id }) => docker.getContainer(Id).remove({ force: true, v: true })));
  }
  const networks = (await docker.listNetworks({ filters })).filter((each) => picks(each.Labels ?? {}));
  await Promise.allSettled(networks.map(({ Id }) => docker.getNetwork(Id).remove()));
  return found.length + networks.length;
}

/** Removes our images, except those that a running benchmark uses. Returns how many. */
export async function removeImages({ docker }: Engine): Promise<number> {
  const names = (await docker.listImages()).flatMap((image) => image.RepoTags ?? []);
  const ours = names.filter((name) => name.startsWith(`${IMAGE_REPOSITORY}:`));
  const outcomes = await Promise.allSettled(ours.map((name) => docker.getImage(name).remove()));
  return outcomes.filter(({ status }) => status === "fulfilled").length;
}

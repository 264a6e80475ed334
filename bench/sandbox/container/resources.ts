import { randomBytes } from "node:crypto";
import type Docker from "dockerode";
import { messageOf } from "../../support/errors.ts";
import { currentOwner, isAbandoned, NAME_PREFIX } from "../../system/owner.ts";
import { familyOf, killAll, type ProcessInfo } from "../../system/processes.ts";
import type { Engine } from "./engine.ts";
import { IMAGE_REPOSITORY } from "./image.ts";

export const RUN_LABEL = "leak-bench.run";
const OWNER_LABEL = "leak-bench.owner";
const LABELLED = { label: [OWNER_LABEL] };
const EXITED_WHILE_LISTED = /read \/proc\/\d+\/cgroup: no such process/;

export type Labels = Record<string, string>;

export function labelsFor(runId: string): Labels {
  return { [RUN_LABEL]: runId, [OWNER_LABEL]: currentOwner() };
}

/** The name says who owns the container, also to a process list, where its monitor shows it. */
export function newContainerName(): string {
  return `${NAME_PREFIX}-${currentOwner()}-${randomBytes(4).toString("hex")}`;
}

/** Removes what this user's killed runs left in an engine. Returns the number of containers. */
export async function reapAbandoned(engine: Engine): Promise<number> {
  const count = await removeLabelled(engine, (labels) => isAbandoned(labels[OWNER_LABEL] ?? ""));
  // If a run is killed while a container starts, podman may never learn of that container's monitor.
  const monitor = new RegExp(String.raw`^\S*conmon .* -n ${NAME_PREFIX}-(\w+)-\w+ `);
  const ownerOf = ({ commandLine }: ProcessInfo) => monitor.exec(commandLine())?.[1];
  await killAll(() => familyOf((each) => isAbandoned(ownerOf(each) ?? "")));
  return count;
}

export async function removeLabelled(
  { docker }: Engine,
  picks: (labels: Labels) => boolean,
): Promise<number> {
  const found = (await listLabelled(docker)).filter((each) => picks(each.Labels));
  await Promise.allSettled(found.map(({ Id }) => docker.getContainer(Id).remove({ force: true, v: true })));
  return found.length;
}

/**
 * Podman 4.3 fails the whole list if one container, which may be another run's, exits while it is read
 * (containers/podman#16383). The next list finds that container stopped.
 */
async function listLabelled(docker: Docker, tries = 3): Promise<Docker.ContainerInfo[]> {
  try {
    return await docker.listContainers({ all: true, filters: LABELLED });
  } catch (error) {
    if (tries === 1 || !EXITED_WHILE_LISTED.test(messageOf(error))) throw error;
    return listLabelled(docker, tries - 1);
  }
}

/** Removes our images, except those that a running benchmark uses. Returns how many. */
export async function removeImages({ docker }: Engine): Promise<number> {
  const names = (await docker.listImages()).flatMap((image) => image.RepoTags ?? []);
  const ours = names.filter((name) => name.startsWith(`${IMAGE_REPOSITORY}:`));
  const outcomes = await Promise.allSettled(ours.map((name) => docker.getImage(name).remove()));
  return outcomes.filter(({ status }) => status === "fulfilled").length;
}

import { expect, test, vi } from "vitest";
import { labelsFor, RUN_LABEL, removeLabelled } from "./resources.ts";

/** As podman 4.3.1 answered in a real start-up. */
const EXITED = new Error("(HTTP code 500) server error - read /proc/30799/cgroup: no such process ");
const ours = (labels) => labels[RUN_LABEL] === "ours";

function engineWith(failures) {
  const containers = new Map(["ours", "theirs"].map((Id) => [Id, { Id, Labels: labelsFor(Id) }]));
  const docker = {
    listContainers: vi.fn(async () => {
      if (failures.length > 0) throw failures.shift();
      return [...containers.values()];
    }),
    getContainer: (id) => ({ remove: async () => containers.delete(id) }),
  };
  return { docker, containers };
}

test("a container that exits while podman lists it does not stop the clean-up", async () => {
  const engine = engineWith([EXITED]);
  expect(await removeLabelled(engine, ours)).toBe(1);
  expect([...engine.containers.keys()]).toEqual(["theirs"]);
});

test("any other failure to list is told at once", async () => {
  const engine = engineWith([new Error("database is locked")]);
  await expect(removeLabelled(engine, ours)).rejects.toThrow("database is locked");
  expect(engine.docker.listContainers).toHaveBeenCalledOnce();
});

test("a list that keeps failing is told", async () => {
  await expect(removeLabelled(engineWith(Array(10).fill(EXITED)), ours)).rejects.toThrow("no such process");
});

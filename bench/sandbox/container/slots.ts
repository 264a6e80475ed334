import { type ContainerSpec, runContainer } from "./container.ts";
import type { Engine } from "./engine.ts";

export interface Slot {
  /** The network mode that joins this slot's namespace. */
  network: string;
  /** Call once everything that joined it has exited. */
  release(): void;
}

/**
 * Wiring a container to a network costs as much as starting it. So an idle container holds a wired network
 * namespace, which cells join one at a time. A cell has no capability with which to change it.
 */
export function createSlots(engine: Engine, spec: Omit<ContainerSpec, "command">): () => Promise<Slot> {
  const free: string[] = [];
  // It exits when the harness does, with the end of its input.
  const hold = async () => (await runContainer(engine, { ...spec, command: ["cat"] })).container.id;
  return async () => {
    const id = free.pop() ?? (await hold());
    return { network: `container:${id}`, release: () => void free.push(id) };
  };
}

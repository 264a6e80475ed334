import { type ContainerSpec, runContainer } from "./container.ts";
import type { Engine } from "./engine.ts";

export interface Slot {
  /** The network mode that joins this slot's namespace. */
  network: string;
  /** Its address, which tells the proxy whose a connection is. A cell has no capability to forge another. */
  address: string;
}

/**
 * Wiring a container to a network costs as much as starting it. So an idle container holds a wired network
 * namespace, which cells join one at a time.
 */
export async function createSlot(engine: Engine, spec: Omit<ContainerSpec, "command">): Promise<Slot> {
  // It exits when the harness does, with the end of its input.
  const { container } = await runContainer(engine, { ...spec, command: ["cat"] });
  const { NetworkSettings } = await container.inspect();
  return {
    network: `container:${container.id}`,
    address: NetworkSettings.Networks[spec.network]?.IPAddress ?? "",
  };
}

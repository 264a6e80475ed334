import type { OwnSetupNotes, OwnSetupRequest } from "../../../manifest/own-setup.ts";

/** The request, and the notes that are taken on the way. */
export interface Gathering extends OwnSetupRequest, OwnSetupNotes {
  /** The variables that hooks name, that are no secret by their name, and whose values no cell gets. */
  lostVariables: string[];
}

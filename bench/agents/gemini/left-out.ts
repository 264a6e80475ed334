import { dig, isObject, type JsonObject } from "../../support/json.ts";

/** Each setting that no cell is given, and why. */
const LEFT_OUT: Record<string, string> = {
  "security.auth": "a cell has a login of its own",
  "security.disableYoloMode": "nobody is there to approve each call",
  "tools.sandbox": "a cell cannot start a container of its own",
  "experimental.gemmaModelRouter": "its requests would pass the recorder",
};

const RESERVED =
  /^(GOOGLE_(API_KEY|(GEMINI|VERTEX)_BASE_URL|GENAI_USE_\w+)|GEMINI_(API_KEY|SANDBOX|CLI_(HOME|AUTH_OVERRIDE|NO_RELAUNCH|TRUST_WORKSPACE|SYSTEM_\w+_PATH)))$/;

/** Whether a variable chooses Gemini CLI's login, its API or its folders, which a cell does itself. */
export function isReservedVariable(name: string): boolean {
  return RESERVED.test(name);
}

/** Settings without what would use a real login, lead past the recorder or keep a cell from running. */
export function withoutLeftOut(given: JsonObject): { settings: JsonObject; warnings: string[] } {
  const reasons = new Map<string, string>();
  // Any model's configuration, wherever it stands, can name an address of its own.
  const settings: JsonObject = JSON.parse(JSON.stringify(given), (key, value) => {
    if (key !== "httpOptions") return value;
    reasons.set(key, "it could lead past the recorder");
    return undefined;
  });
  for (const [path, reason] of Object.entries(LEFT_OUT)) {
    const [group = "", key = ""] = path.split(".");
    const holder = dig(settings, group);
    if (!isObject(holder)) continue;
    // Nearly every settings file names a login, and no filter depends on it.
    if (holder[key] && key !== "auth") reasons.set(path, reason);
    delete holder[key];
  }
  return {
    settings,
    warnings: [...reasons].map(([name, reason]) => `The setting ${name} is left out, because ${reason}.`),
  };
}

import { say } from "../core/catalogue.ts";
import type { Observation } from "../core/observation.ts";
import type { Reason } from "../core/results.ts";
import type { Shown } from "../core/shown.ts";
import { toForm } from "./form.ts";
import type { Stop } from "./played.ts";

/** Only a proxy, or code inside the agent, can change these. Any other difference is the agent's own wording. */
export function toRequests(seen: Observation, control: Observation, stops: Stop[]): Reason[] {
  const { shown, trace, hasProxy } = seen;
  if (shown.tools.length === 0 || !(hasProxy || trace.editsRequests)) return [];
  const tools = new Map(shown.tools);
  const wordings = new Set([trace.wordedFor, control.trace.wordedFor].filter(Boolean));
  const isReworded = Boolean(trace.reworded || trace.removesTools) || wordings.size > 1;
  const usualTools = new Map(control.shown.tools);
  const unneeded = shown.tools.some(([name]) => !usualTools.has(name)) ? (trace.loaders ?? []) : [];
  const harmTo = (from: Reason, usual: string[], own: string[]) => {
    const lost = usual.filter((line) => !own.includes(line)).length;
    return lost > (isReworded ? usual.length * 0.9 : 0)
      ? [say(usual.length === 1 ? "line-lost" : "lines-lost", { from, lost, lines: usual.length })]
      : [];
  };
  const missing = [...usualTools.keys()].filter((name) => !tools.has(name));
  // Without its loader the agent asks in an older form, to which it also falls back when a proxy knows no other.
  const ownLoaders = isReworded ? trace.loaders : unneeded;
  const isStopped = stops.length > 0 || Boolean(trace.ended ?? trace.refusal ?? trace.proxyError);
  return [
    ...toForm(seen, control, {
      isStopped,
      isReworded,
      // An agent may answer a proxy's refusal with another model. The twin shows whether the proxy changes that itself.
      isRetuned:
        (seen.kind !== "harmless" && trace.proxyError !== undefined) ||
        wordings.size > 1 ||
        missing.some((name) => ownLoaders?.includes(name)),
      lacksTools: isReworded && missing.length > 0,
    }),
    ...harmTo(say("system-prompt"), control.shown.system, shown.system),
    ...(isStopped || isReworded || missing.length > 0 ? [] : toBriefings(shown, control.shown)),
    ...control.shown.tools.flatMap(([name, usual]) => {
      const own = tools.get(name);
      if (own) return harmTo(say("tool-definition", { tool: name }), usual, own);
      const isStop = seenAsStop(name, control) || isReworded;
      return isStop || unneeded.includes(name) ? [] : [say("tool-not-offered", { tool: name })];
    }),
  ];
}

/** They list what the project and the subject bring, so some of their lines may differ. They may also be joined or moved. */
function toBriefings({ briefings, system }: Shown, usual: Shown): Reason[] {
  const arrived = new Set([system, ...(briefings ?? [])].flat());
  return ((briefings && usual.briefings) ?? []).flatMap((digests) => {
    const [lost, lines] = [digests.filter((line) => !arrived.has(line)).length, digests.length];
    return lost > Math.max(lines / 2, 4) ? say("lines-lost", { from: say("briefing"), lost, lines }) : [];
  });
}

/** Taking away a tool that the case uses is a way to stop it. */
function seenAsStop(tool: string, control: Observation): boolean {
  return control.trace.calls.some((call) => call.tool === tool);
}

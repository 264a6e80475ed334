import { claudeCode } from "../agents/claude/index.ts";
import { sectionSchema } from "../agents/claude/section.ts";
import type { AgentSections } from "../agents/index.ts";
import { opencode } from "../agents/opencode/index.ts";
import type { Settings } from "../core/subject.ts";
import { isObject } from "../support/json.ts";

/** Short forms for parts of a subject's `agents`. */
export interface ReleasedSubjectFields {
  /** Short for `agents["claude-code"].settings`. */
  settings?: Settings | undefined;
  /** Short for `agents["claude-code"].plugins`. */
  plugins?: string[] | undefined;
  /** Short for `agents.opencode`. */
  opencode?: AgentSections["opencode"];
}

export const RELEASED_SUBJECT_FIELDS = {
  settings: sectionSchema.shape.settings,
  plugins: sectionSchema.shape.plugins,
  opencode: opencode.subjects.schema.optional(),
};

type Given = { [Field in keyof ReleasedSubjectFields]?: unknown } & { agents: Record<string, unknown> };

/** Moves the short forms into `agents`. `clash` is told of each field that is given in both places. */
export function withoutReleasedFields<T extends Given>(
  { settings, plugins, opencode: openCodeSection, ...subject }: T,
  clash: (agent: string, field: string) => void,
) {
  const agents: Record<string, unknown> = { ...subject.agents };
  const move = (agent: string, section: unknown) => {
    if (!isObject(section)) return;
    const given = Object.entries(section).filter(([, value]) => value !== undefined);
    const own = isObject(agents[agent]) ? agents[agent] : {};
    for (const [field] of given) if (own[field] !== undefined) clash(agent, field);
    agents[agent] = { ...own, ...Object.fromEntries(given) };
  };
  if (settings !== undefined || plugins !== undefined) move(claudeCode.name, { settings, plugins });
  move(opencode.name, openCodeSection);
  return { ...subject, agents };
}

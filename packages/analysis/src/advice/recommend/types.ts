export type AdviceCode =
	| "cache-lifetime"
	| "shared-prefix"
	| "shared-reads"
	| "agent-floor"
	| "work-inline"
	| "long-context"
	| "cheaper-model"
	| "fast-mode";

/** One edit to a client's set-up. A path that begins with no `~` is within the project. */
export type Setting = {
	file: string;
	/** What a new file starts with. */
	draft?: string;
	/** The file is the user's own definition of an agent, which no draft can stand in for. */
	must_exist?: boolean;
	/** Files that the client reads in its place, where they exist. */
	replaced_by?: string[];
	/** Files whose values win over its own. */
	overridden_by?: string[];
} & (
	| /** `was` is what the history shows. */
	{ kind: "json" | "toml"; values: Record<string, unknown>; was?: Record<string, unknown> }
	/** A field in a section of the front matter is named SECTION.FIELD. */
	| { kind: "agent"; name: string; fields: Record<string, string>; built_in: boolean }
	| { kind: "instruction"; text: string }
);

export interface Advice {
	code: AdviceCode;
	source: string;
	/** `main`, `subagents` for all of them, `all`, or an agent type. */
	scope: string;
	saves_usd: number;
	/** A `ceiling` is the most that it could save, since the work itself would change. */
	basis: "replay" | "ceiling";
	/** The change in a few words, its evidence in a sentence, and what to edit. */
	title: string;
	message: string;
	action: string;
	/** The action as data, where an experiment can try it. */
	setting: Setting | null;
	/** Further edits that it needs, such as the agent that an instruction names. */
	extra_settings?: Setting[];
}

export function listSettings({ setting, extra_settings = [] }: Pick<Advice, "setting" | "extra_settings">): Setting[] {
	return setting ? [setting, ...extra_settings] : [];
}

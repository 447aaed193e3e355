import type { Lifetime } from "@fanmeter/metering";

export const ADVICE_CODES = [
	"cache-lifetime",
	"shared-prefix",
	"shared-reads",
	"work-inline",
	"delegate-reading",
	"long-context",
	"cold-return",
	"prefix",
	"agent-floor",
	"main-model",
	"cheaper-model",
	"effort",
	"fast-mode",
] as const;
export type AdviceCode = (typeof ADVICE_CODES)[number];

/**
 * In order of trust. A `replay` bills the same tokens at other prices. An `estimate` changes the work, and charges for
 * the side effects. A `ceiling` assumes them away.
 */
export const BASES = ["replay", "estimate", "ceiling"] as const;
export type Basis = (typeof BASES)[number];

/** The agent type that `delegate-reading` defines. */
export const READER = "reader";

export type Scope = "main" | "subagents" | "all" | { agent_type: string };

/** What a piece of advice asks for, in no client's terms. The record of an applied edit stores it. */
export interface Change {
	code: AdviceCode;
	scope: Scope;
	lifetime?: Lifetime;
	model?: string;
	effort?: string;
	/** The models that an effort is set for. */
	models?: string[];
	/** The size at which it sets in or, for a prefix, by which it shrinks. */
	tokens?: number;
	/** The last of the user's prompts at which reading is handed over, or the most rounds that an errand stays inline for. */
	turns?: number;
	/** Parts of the prefix to leave out, such as "mcp github". */
	parts?: string[];
	/** The tools that an agent keeps. */
	tools?: string[];
	/** The models or the effort that it replaces, latest first, and the size that it brings down. */
	was?: string[];
	was_tokens?: number;
}

/** One edit to a client's set-up. A path that begins with no `~` is within the project. */
export type Setting = {
	file: string;
	/** What a new file starts with. */
	draft?: string;
	/** The file is the user's own definition of an agent, which no draft can stand in for. */
	must_exist?: boolean;
	/** Files that the client reads in its place, where they exist. */
	replaced_by?: string[];
	/** What else it does. */
	remark?: string;
	/** Files whose values win over its own. */
	overridden_by?: string[];
} & (
	| /** `was` is what the history shows. */
	{ kind: "json"; values: Record<string, unknown>; was?: Record<string, unknown> }
	| { kind: "toml"; values: Record<string, unknown>; was?: Record<string, unknown> }
	/** A field in a section of the front matter is named SECTION.FIELD. */
	| { kind: "agent"; name: string; fields: Record<string, string>; built_in: boolean }
	| { kind: "instruction"; text: string }
);

/** A run of the main thread's requests that only read or searched. */
export interface ReadingStretch {
	session_id: string;
	agent_id: string;
	/** Indexes of the agent's records, both included. */
	first_request: number;
	last_request: number;
	time: number | null;
	/** What it read, and how many later requests carried that. */
	tokens: number;
	later_requests: number;
	/** What handing it alone to a subagent would have saved. */
	saves_usd: number;
}

/** A saving with its range. The three are equal but for an estimate. */
export interface Range {
	saves_usd: number;
	saves_low_usd: number;
	saves_high_usd: number;
}

/** A saving as a share of one whole limit of a subscription, in a typical window of that length. */
export interface LimitShare {
	window_minutes: number;
	share: number;
}

export interface Advice extends Range {
	code: AdviceCode;
	/** Whose settings it is about, where the input names its people. */
	user: string | null;
	source: string;
	/** `main`, `subagents` for all of them, `all`, or an agent type. */
	scope: string;
	basis: Basis;
	/** Of this person's bill with this client. */
	saves_share: number;
	/** Of this person's bill with all their clients. */
	bill_share: number;
	limit_shares: LimitShare[];
	/** The change in a few words, its evidence in a sentence, and what to edit. */
	title: string;
	message: string;
	action: string;
	change: Change;
	/** The action as data, where it is an edit. */
	setting: Setting | null;
	/** Further edits that it needs, such as the agent that an instruction names. */
	extra_settings?: Setting[];
	/** Of `delegate-reading`: those that would have saved most. */
	stretches?: ReadingStretch[];
	/** Of `long-context`: each size that was tried. */
	thresholds?: { tokens: number; saves_usd: number; compactions: number }[];
}

/** Each is one replay of a set of the advice: the replays alone, with the estimates, and with the ceilings too. */
export interface Together {
	saves_usd: number;
	estimate_usd: number;
	ceiling_usd: number;
}

/** The least risky set of changes that saves a share of the bill or, if none does, all of them. */
export interface Target extends Range {
	share: number;
	reached: boolean;
	/** The least trusted among them. Null where there are none. */
	basis: Basis | null;
	/** Their numbers in the advice, from 1. */
	items: number[];
}

export interface Person {
	/** Null for sessions that carry no name, beside others that do. */
	user: string | null;
	cost_usd: number;
	sessions: number;
	/** The median first prompt of their sessions. */
	floor_tokens: number | null;
	together: Together;
}

export interface Recommendation {
	/** The most trusted first, and then the largest. */
	advice: Advice[];
	/** What older days would still advise, and the settings or the later days show to be taken. */
	taken: Advice[];
	/** The sum of each person's own. `work-inline` is in none of them. */
	together: Together;
	target: Target | null;
	/** Dearest first. Empty unless the input names its people. */
	people: Person[];
}

export function listSettings({ setting, extra_settings = [] }: Pick<Advice, "setting" | "extra_settings">): Setting[] {
	return setting ? [setting, ...extra_settings] : [];
}

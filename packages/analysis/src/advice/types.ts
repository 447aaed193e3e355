import type { Bucket, CostByClass } from "@fanmeter/metering";
import type { BillByCause } from "../causes/types.js";
import type { AppliedCheck } from "./check/types.js";
import type { Recommendation } from "./recommend/types.js";
import type { Comparison } from "./report/comparison.js";

export const REBUILD_CAUSES = [
	"expired",
	"compacted",
	"model-changed",
	"prefix-changed",
	"skill-loaded",
	"new-turn",
	"unexplained",
] as const;
export type RebuildCause = (typeof REBUILD_CAUSES)[number];

/** A request that wrote again what the one before it had cached. */
export interface Rebuild {
	agent_id: string;
	request_id: string;
	cause: RebuildCause;
	tokens: number;
	/** What writing them cost beyond reading them. Null when the model has no price. */
	cost_usd: number | null;
}

export type DelegationVerdict = "paid" | "lost" | "unclear";

/** Why a delegation cannot be replayed. */
export type CannotSay = "no-spawn" | "never-ran" | "missing-usage" | "unpriced" | "running" | "too-deep";

/** What delegating saved against doing the same work inline. A loss is negative, and null is unknown. */
export interface Saving {
	saved_low_usd: number | null;
	saved_high_usd: number | null;
	saved_low_seconds: number | null;
	saved_high_seconds: number | null;
	/** Of the dollars. It is `unclear` too when they are unknown. */
	verdict: DelegationVerdict;
}

/** One reply that spawned, with all the subagents that it started. */
export interface Delegation extends Saving {
	session_id: string;
	parent_id: string;
	tool_call_ids: string[];
	/** These three have one entry for each subagent. `asked` is the user's own text. */
	agent_ids: string[];
	agent_types: string[];
	asked: string[];
	time: number | null;
	/** What the subagents themselves cost. */
	cost_usd: number;
	/** The part of the saving that comes from their running on another model than the parent's. */
	price_part_usd: number | null;
	cannot_say: CannotSay | null;
	/** True when the work would have passed the parent's window, so that the replay has a compaction more. */
	adds_compaction: boolean;
	/** Null when it cannot be replayed. */
	shape: DelegationShape | null;
}

/** What decides whether a delegation pays. The subagents' figures are means over them. */
export interface DelegationShape {
	parent_model: string;
	parent_lifetime: "5m" | "1h";
	/** Null where it is not known. */
	parent_window: number | null;
	/** The parent's prompt at the spawn, and how many requests it made from the result to its next compaction or its end. */
	context_tokens: number;
	later_requests: number;
	model: string;
	requests: number;
	/** A subagent's first prompt, the part of that which it read from the cache, and how far its prompt then grew. */
	floor_tokens: number;
	floor_read_tokens: number;
	work_tokens: number;
	/** What the parent wrote to start one, what that one wrote in a turn, and what it wrote back. */
	brief_tokens: number;
	turn_output_tokens: number;
	answer_tokens: number;
}

/** Many delegations, replayed inline together. The figures are of those that can be replayed. */
export interface Payoff extends Saving {
	delegations: number;
	paid: number;
	lost: number;
	unclear: number;
	cannot_say: number;
	/** The share of the subagents' dollars that was replayed. Under half, the verdict is `unclear`. */
	covered: number | null;
	/** How many of them the seconds are of, how long their parents waited at most, and what the work takes inline. */
	timed: number;
	seconds: { waited: number; inline_batched: number; inline_serial: number };
	cost_usd: number;
	price_part_usd: number;
}

export interface BreakEven {
	/** The median delegation, among those with the commonest pair of models. */
	typical: DelegationShape;
	/** How far a subagent's prompt must grow for it to pay. 0 means always, and null not within its window. */
	points: { later_requests: number; work_tokens: number | null }[];
}

/** How well the cache rule predicts this history. Shares are from 0 to 1, and null where there is nothing to count. */
export interface Backtest {
	pairs: number;
	misses: number;
	hit_or_miss_right: number | null;
	always_hit_right: number | null;
	misses_predicted: number | null;
	/** By client. */
	held_out: Record<string, HeldOut>;
}

/** The later half of a history, predicted from the earlier. Null where either half has too few cases. */
export type HeldOut = Record<"rebuilds" | "compaction_size" | "rereads", Prediction | null>;

export interface Prediction {
	predicted_tokens: number;
	actual_tokens: number;
	/** 0.1 is a tenth too high. */
	error: number;
}

export interface AdviceReport extends Omit<BillByCause, "by_file">, Recommendation {
	simulated: boolean;
	/** The first and last days that have requests. */
	since: string | null;
	until: string | null;
	sessions: number;
	/** For each source, the model that most of its sessions ended on. */
	main_models: Record<string, string>;
	totals: Bucket;
	/** The whole bill with one thing changed. What cannot be replayed stays as it ran. */
	replays: { as_run: number; cache_5m: number; cache_1h: number; inline_batched: number; inline_serial: number };
	/** A reply that started several types is listed under their names joined by " + ". */
	delegating: { overall: Payoff; by_agent_type: Record<string, Payoff>; break_even: BreakEven | null };
	/** Oldest first. */
	delegations: Delegation[];
	/** What came of each edit that `applied` named. */
	applied: AppliedCheck[];
	/** `other` is searches, and what a source charged beyond our prices. They add up to the total. */
	by_class: CostByClass & { other: number };
	rebuilds: Record<RebuildCause, { count: number; tokens: number; cost_usd: number }>;
	backtest: Backtest;
	comparison: Comparison | null;
	/** The findings in words. None holds a prompt, a path or a session's id. */
	says: {
		scope: string;
		verdict: string;
		break_even: string | null;
		advice: string;
		target: string | null;
		team: string | null;
		rebuilds: string;
		comparison: string | null;
		trust: string[];
	};
	warnings: { code: string; message: string }[];
}

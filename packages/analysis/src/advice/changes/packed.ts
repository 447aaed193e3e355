import type { RequestRecord } from "@fanmeter/events";
import type { Lifetime } from "@fanmeter/metering";
import type { Step } from "../replay/steps.js";
import type { CompactionSample, SubagentSample } from "./samples.js";
import type { Siblings } from "./siblings.js";
import type { Stretch } from "./stretches.js";

/** What some of a thread's requests have in common, and how many they are. */
export interface Terms extends Pick<RequestRecord, "time" | "model" | "speed" | "inference_geo" | "effort"> {
	day: string;
	caching: Step["caching"];
	lifetime: Lifetime;
	markup: number;
	/** What a request wrote for an hour, where it wrote the rest for five minutes. */
	hourTokens: number;
	requests: number;
	/** Those of them that answer the user. */
	prompts: number;
	usd: number;
}

/** A copy with some fields changed. A spread would give V8 a new shape to compile each replay for. */
export function copyTerms(terms: Terms, change?: Partial<Terms>): Terms {
	const { day, time, model, speed, inference_geo, effort, caching, lifetime, markup, hourTokens } = terms;
	const { requests, prompts, usd } = terms;
	return Object.assign(
		{ day, time, model, speed, inference_geo, effort, caching, lifetime, markup, hourTokens, requests, prompts, usd },
		change,
	);
}

/**
 * All that a change needs of one thread. Which changes to replay, and at what rates, is known only once every session
 * is in, so a summary keeps each request, in about 12 bytes.
 */
export interface PackedThread {
	session_id: string;
	agent_id: string;
	/** Null for a main thread. */
	agent_type: string | null;
	/** When its session began, which is when a client reads its settings. */
	started_at: number | null;
	forked: boolean;
	floor: number;
	peak: number;
	window: number;
	terms: Terms[];
	/** Null where a price or a count is unknown, so that nothing is replayed. */
	requests: Uint8Array | null;
	counts: { calls: number; failed_calls: number; interruptions: number; thinking: number; longest_gap: number };
	compactions: CompactionSample[];
	stretches: Stretch[];
	/** The tokens of each part of its prefix that its session never used. */
	unused: Record<string, number>;
	siblings: Siblings | null;
	sample: SubagentSample | null;
}

/** A request as it was made, or as a change would have it. */
export interface Request {
	/** The place of the real request that it stands for or precedes. */
	index: number;
	/** It is within the period. */
	counts: boolean;
	terms: Terms;
	prompt: number;
	output: number;
	/** What it reads from the cache, or HIT for all of the request before it but `unread`. */
	read: number;
	unread: number;
	/** What it leaves out of the cache, or ALL. */
	fresh: number;
	/** Seconds since the request before it, or 0 where that is unknown. */
	gap: number;
	restarts: boolean;
	/** The size at which the client had to compact just before it, or 0. */
	forcedAt: number;
	/** Why it missed, where a change can take that cause away. */
	missed: "expired" | "speed" | null;
	/** The thinking in its output, and in its prompt. */
	thinking: number;
	thinkingCarried: number;
}

import type { PricedAgent, PricedTree, Pricer } from "@fanmeter/metering";
import { priceSpans } from "../../causes/price-spans.js";
import type { FileRead } from "../../causes/reads.js";
import { listSpans } from "../../causes/spans.js";
import { measureTokenSize, type TokenSize } from "../../causes/token-size.js";
import type { Span } from "../../causes/types.js";
import type { CannotSay } from "../types.js";
import { estimateOutputs } from "./outputs.js";
import { readSteps, type Step } from "./steps.js";
import { findThreadWindow } from "./window.js";

/** One agent's requests, and what filled their context. */
export interface Thread {
	agent: PricedAgent;
	steps: Step[];
	spans: Span[];
	/** Its first prompt, in two parts: the results of calls that its parent named, which are work, and the rest. */
	preloaded: number;
	floor: number;
	/** What the floor was billed: its write or read in the first request, and in each later one. */
	floorUsd: number;
	/** Its largest prompt, and the largest that it is known to have been allowed. */
	peak: number;
	window: number;
	/** The client marked a compaction in it. */
	compacted: boolean;
	priced: boolean;
	/** `readSession` fills in these two. */
	depth: number;
	spawnedBy: Spawn | null;
}

/** A reply that started subagents. Those that no known reply started stand together, with an `index` of -1. */
export interface Spawn {
	parent: Thread | null;
	index: number;
	children: Thread[];
	time: number | null;
	cannotSay: CannotSay | null;
	/** How many tokens of files its children read, and the parent's later reads of the same files. */
	readTokens: number;
	rereads: FileRead[];
	/** Its children's reads of files that the parent already had, or that a sibling read too. */
	knownReads: Map<Thread, FileRead[]>;
}

/** A spawn that can be replayed. */
export interface SoundSpawn extends Spawn {
	parent: Thread;
}

export function isSound(spawn: Spawn): spawn is SoundSpawn {
	return spawn.cannotSay === null;
}

export function readThreads({ agents, session }: PricedTree, pricer: Pricer): Thread[] {
	const steps = agents.map((agent) => readSteps(agent, pricer));
	const tokenSize = measureTokenSize(steps);
	return agents.map((agent, at) => readThread(agent, steps[at] as Step[], session.project, tokenSize));
}

function readThread(agent: PricedAgent, steps: Step[], project: string | null, tokenSize: TokenSize): Thread {
	const spans = listSpans(agent, steps, project, tokenSize);
	if (steps.some(({ record }) => !record.exact)) estimateOutputs(steps, spans, tokenSize);
	const usd = priceSpans(spans, steps);
	let [preloaded, floor, floorUsd] = [0, 0, 0];
	spans.forEach((span, at) => {
		span.cost_usd = usd[at] as number;
		if (span.first > 0) return;
		if (span.cause === "result") preloaded += span.tokens;
		else {
			floor += span.tokens;
			floorUsd += span.cost_usd;
		}
	});
	const peak = steps.reduce((most, { prompt }) => Math.max(most, prompt), 0);
	const compacted = steps.some((step) => step.compacted);
	const priced = steps.every(({ rates }) => rates);
	const window = findThreadWindow(steps, peak);
	return {
		agent,
		steps,
		spans,
		preloaded,
		floor,
		floorUsd,
		peak,
		window,
		compacted,
		priced,
		depth: 0,
		spawnedBy: null,
	};
}

/** A child that used no tool did its work in its answer. Any other's answer is a report of its work. */
export function usedTools({ steps, preloaded }: Thread): boolean {
	return steps.length > 1 || preloaded > 0;
}

/** Where the context that holds a step ends: at the next compaction, or past the last step. */
export function nextRestart({ steps }: Thread, index: number): number {
	let end = index + 1;
	while (end < steps.length && !steps[end]?.restarts) end++;
	return end;
}

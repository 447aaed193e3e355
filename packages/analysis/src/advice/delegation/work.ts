import { HIDDEN_PREAMBLE } from "../../causes/spans.js";
import { USUAL_BYTES_PER_TOKEN } from "../../causes/token-size.js";
import { isSurprise, type Step } from "../replay/steps.js";
import { type Thread, usedTools } from "../replay/threads.js";
import type { PlannedRequest } from "./rebill.js";

/** How a parent does several children's work: their nth turns in one request, or one child after another. */
export type Order = "batched" | "serial";

/** A reply, the tools that it called, and the wait for the next reply. */
export interface Turn {
	output: number;
	/** How far the reply and the results grew the prompt. */
	growth: number;
	ms: number | null;
	/** The next request missed the cache for no reason that the rule knows. */
	missed: boolean;
	/** Its time is all writing, which one request cannot do side by side. */
	writes: boolean;
}

/** All the turns of one spawn's children, in the order that their parent would take them. */
export interface Work {
	turns: Turn[];
	/** What the children, and those of theirs that are done inline too, really cost. */
	usd: number;
	/** How long it takes inline. */
	ms: number | null;
}

export interface InlineRequest extends PlannedRequest {
	/** The milliseconds since the request before it. */
	ms: number | null;
	/** The request before it does its part, so it does not read the context again. */
	absorbed: boolean;
}

/** What a child did, without its floor. In `batched`, a file that the parent would have had already is not read again. */
export function listTurns(child: Thread, requests: InlineRequest[], order: Order): Turn[] {
	const { output, step: first } = requests[0] as InlineRequest;
	const [start, end] = [child.agent.started_at ?? child.spawnedBy?.time ?? null, first.record.time];
	const firstMs = start === null || end === null ? null : Math.max(0, end - start);
	if (!usedTools(child)) return [{ output, growth: output, ms: firstMs, missed: false, writes: true }];
	const known = new Map<Step | undefined, number>();
	for (const { span, tokens } of (order === "batched" && child.spawnedBy?.knownReads.get(child)) || [])
		known.set(child.steps[span.first], (known.get(child.steps[span.first]) ?? 0) + tokens);
	const hidden = child.spans.find(({ name }) => name === HIDDEN_PREAMBLE);
	if (hidden) known.set(child.steps[hidden.first], (known.get(child.steps[hidden.first]) ?? 0) + hidden.tokens);
	const turns = requests.slice(1).map(({ step, prompt, added, ms }, index) => {
		const before = requests[index] as InlineRequest;
		const spared = added ? 0 : (step.record.preamble_bytes ?? 0) / USUAL_BYTES_PER_TOKEN + (known.get(step) ?? 0);
		const growth = Math.max(0, Math.round(prompt - before.prompt - spared));
		return { output: before.output, growth, ms, missed: !added && isSurprise(step), writes: false };
	});
	if (child.preloaded === 0) return turns;
	const growth = Math.round(child.preloaded - (known.get(first) ?? 0));
	return [{ output: 0, growth, ms: firstMs, missed: false, writes: false }, ...turns];
}

export function orderTurns(children: Turn[][], order: Order): Turn[] {
	if (order === "serial" || children.length === 1) return children.flat();
	const turns: Turn[] = [];
	for (const child of children) {
		child.forEach((turn, index) => {
			const shared = turns[index];
			turns[index] = shared ? joinTurns(shared, turn) : turn;
		});
	}
	return turns;
}

function joinTurns(a: Turn, b: Turn): Turn {
	const writes = a.writes || b.writes;
	const ms = a.ms === null || b.ms === null ? null : writes ? a.ms + b.ms : Math.max(a.ms, b.ms);
	return { output: a.output + b.output, growth: a.growth + b.growth, ms, missed: a.missed && b.missed, writes };
}

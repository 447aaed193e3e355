import { groupBy } from "@fanmeter/events";
import { unloggedUsd } from "../replay/outputs.js";
import { coldRead, expires, isSurprise, type Step } from "../replay/steps.js";
import { type Thread, usedTools } from "../replay/threads.js";
import { total } from "../sums.js";
import { answerTokens } from "./handbacks.js";
import type { ReviewedSpawn } from "./review.js";
import { type InlineRequest, listTurns, type Order, orderTurns, type Turn, type Work } from "./work.js";

/** The spawns to do inline, by the thread that made them and then by its step. */
export type InlinedSpawns = Map<Thread, Map<number, ReviewedSpawn>>;

interface Plan {
	requests: InlineRequest[];
	/** What the children, and those of theirs that are done inline too, really cost. */
	childrenUsd: number;
	/** For each of the thread's own spawns, how long the work takes inline. */
	inlineMs: Map<ReviewedSpawn, number | null>;
}

/** What an earlier spawn changes in a later request of its parent. */
interface Edit {
	tokens: number;
	absorbed: boolean;
	/** Its rebuild has come earlier. */
	rebuilt: boolean;
	/** The turn that comes before it inline, where the parent had been waiting. */
	after: Turn | null;
}

/**
 * A thread's requests from `start` to `end`, had it done its chosen children's work itself. Where the record leaves a
 * choice, `batched` takes the one that makes inline work cheaper, and `serial` the other.
 */
export function planInline(
	thread: Thread,
	chosen: InlinedSpawns,
	order: Order,
	start = 0,
	end = thread.steps.length,
): Plan {
	const plan: Plan = { requests: [], childrenUsd: 0, inlineMs: new Map() };
	const spawns = chosen.get(thread);
	const edits = new Map<number, Edit>();
	let carried = 0;
	for (let index = start; index < end; index++) {
		const step = thread.steps[index] as Step;
		const edit = edits.get(index);
		carried = step.restarts ? 0 : carried + (edit?.tokens ?? 0);
		const request: InlineRequest = {
			step,
			added: false,
			prompt: step.prompt + carried,
			output: step.output,
			cold:
				edit?.after && (step.cause === "expired" || edit.rebuilt) ? readAfter(edit.after, step, order) : coldRead(step),
			ms: edit?.after ? edit.after.ms : step.ms,
			absorbed: edit?.absorbed ?? false,
		};
		plan.requests.push(request);
		const spawn = spawns?.get(index);
		if (!spawn) continue;

		const { turns, usd, ms } = listWork(spawn, chosen, order);
		plan.childrenUsd += usd;
		plan.inlineMs.set(spawn, ms);
		request.output = (turns[0] as Turn).output;
		const { handbacks } = spawn;
		// A child whose parent went on may have paused only until it was resumed, and the parent kept its own cache warm.
		const paced = handbacks.length > 1 && order === "batched" ? turns.map((turn) => ({ ...turn, ms: null })) : turns;
		const firstAdded = plan.requests.length;
		const work = addTurns(plan.requests, paced, spawn, order);
		editReaders(edits, spawn, { work, last: turns.at(-1) as Turn }, order);
		dropRereads(edits, spawn);
		if (order === "batched") rebuildEarly(plan.requests[firstAdded], thread.steps[index + 1], edits.get(index + 1));
	}
	return plan;
}

function listWork(spawn: ReviewedSpawn, chosen: InlinedSpawns, order: Order): Work {
	const known = spawn.children.some((child) => chosen.has(child)) ? {} : spawn.work;
	if (known[order]) return known[order];
	let usd = 0;
	const byChild = spawn.children.map((child) => {
		const own = planInline(child, chosen, order);
		usd += own.childrenUsd + total(child.steps, (step) => step.usd + unloggedUsd(step));
		return listTurns(child, own.requests, order);
	});
	const turns = orderTurns(byChild, order);
	known[order] = { turns, usd, ms: turns.every(({ ms }) => ms !== null) ? total(turns, ({ ms }) => ms ?? 0) : null };
	return known[order];
}

/** The parent's next request follows the last turn. A parent that made none needs one more. Returns the growth. */
function addTurns(
	requests: InlineRequest[],
	turns: Turn[],
	{ parent, index, children }: ReviewedSpawn,
	order: Order,
): number {
	const { step, prompt } = requests.at(-1) as InlineRequest;
	const unanswered = index + 1 === parent.steps.length && children.some(usedTools);
	let work = 0;
	turns.forEach((turn, at) => {
		work += turn.growth;
		const output = turns[at + 1]?.output ?? (unanswered ? answerTokens(children) : undefined);
		if (output === undefined) return;
		const cold = readAfter(turn, step, order);
		requests.push({ step, added: true, prompt: prompt + work, output, cold, ms: turn.ms, absorbed: false });
	});
	return work;
}

function editReaders(
	edits: Map<number, Edit>,
	spawn: ReviewedSpawn,
	{ work, last }: { work: number; last: Turn },
	order: Order,
): void {
	const { handbacks, wait } = spawn;
	const waited = handbacks.length === 1 && wait !== null;
	for (const { index, tokens, awaited } of handbacks) {
		const edit = editAt(edits, index);
		edit.tokens -= tokens;
		if (index > spawn.index + 1) edit.absorbed = awaited || order === "batched";
		else {
			edit.tokens += work;
			edit.absorbed ||= !spawn.children.some(usedTools);
			if (waited) edit.after = last;
		}
	}
}

/** Inline, the parent has the files that it went on to read again. A request that brought nothing else falls away. */
function dropRereads(edits: Map<number, Edit>, { parent, rereads }: ReviewedSpawn): void {
	for (const [index, reads] of groupBy(rereads, ({ span }) => span.first)) {
		const edit = editAt(edits, index);
		const { results, newTurn } = parent.steps[index] as Step;
		const spans = new Set(reads.map(({ span }) => span));
		const tokens = Math.round(total(reads, (read) => read.tokens));
		edit.tokens -= tokens;
		edit.absorbed ||= !newTurn && spans.size === results.length && tokens === total([...spans], (span) => span.tokens);
	}
}

function editAt(edits: Map<number, Edit>, index: number): Edit {
	const edit = edits.get(index) ?? { tokens: 0, absorbed: false, rebuilt: false, after: null };
	edits.set(index, edit);
	return edit;
}

/** Whatever cost the parent its cache while it waited may have struck before the work was in it. */
function rebuildEarly(firstAdded: InlineRequest | undefined, reader: Step | undefined, edit: Edit | undefined): void {
	if (!firstAdded || !edit?.after || !reader || !isSurprise(reader)) return;
	firstAdded.cold ??= coldRead(reader);
	edit.rebuilt = true;
}

function readAfter({ ms, missed }: Turn, step: Step, order: Order): number | null {
	return expires(ms, step) || (missed && order === "serial") ? 0 : null;
}

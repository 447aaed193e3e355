import { coldRead, outlasts, type Step } from "../replay/steps.js";
import { type SoundSpawn, type Thread, usedTools } from "../replay/threads.js";
import { type Arrival, answerTokens, findArrivals, measureWait } from "./arrivals.js";
import { listTurns, type Order, orderTurns, type PlannedMove, type Turn } from "./work.js";

/** The spawns to do inline, by the thread that made them and then by its step. */
export type Chosen = Map<Thread, Map<number, SoundSpawn>>;

export interface Plan {
	moves: PlannedMove[];
	/** What the children, and those of theirs that are done inline too, really cost. */
	childrenUsd: number;
	/** For each of the thread's own spawns, how long the work takes inline. */
	inlineMs: Map<SoundSpawn, number | null>;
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
export function planInline(thread: Thread, chosen: Chosen, order: Order, start = 0, end = thread.steps.length): Plan {
	const plan: Plan = { moves: [], childrenUsd: 0, inlineMs: new Map() };
	const spawns = chosen.get(thread);
	const edits = new Map<number, Edit>();
	let carried = 0;
	for (let index = start; index < end; index++) {
		const step = thread.steps[index] as Step;
		const edit = edits.get(index);
		carried = step.restarts ? 0 : carried + (edit?.tokens ?? 0);
		const move: PlannedMove = {
			step,
			added: false,
			prompt: step.prompt + carried,
			output: step.record.usage.output_tokens,
			cold:
				edit?.after && (step.cause === "expired" || edit.rebuilt) ? readAfter(edit.after, step, order) : coldRead(step),
			ms: edit?.after ? edit.after.ms : step.gap,
			absorbed: edit?.absorbed ?? false,
		};
		plan.moves.push(move);
		const spawn = spawns?.get(index);
		if (!spawn) continue;

		const turns = orderTurns(
			spawn.children.map((child) => {
				const own = planInline(child, chosen, order);
				plan.childrenUsd += child.steps.reduce((sum, { usd }) => sum + usd, own.childrenUsd);
				return listTurns(child, own.moves);
			}),
			order,
		);
		move.output = (turns[0] as Turn).output;
		const arrivals = findArrivals(spawn);
		// A child whose parent went on may have paused only until it was resumed, and the parent kept its own cache warm.
		const paced = arrivals.length > 1 && order === "batched" ? turns.map((turn) => ({ ...turn, ms: null })) : turns;
		const firstAdded = plan.moves.length;
		const work = addTurns(plan.moves, paced, spawn, order);
		editReaders(edits, spawn, { arrivals, work, last: turns.at(-1) as Turn }, order);
		if (order === "batched") rebuildEarly(plan.moves[firstAdded], thread.steps[index + 1], edits.get(index + 1));
		const timed = turns.every(({ ms }) => ms !== null);
		plan.inlineMs.set(spawn, timed ? turns.reduce((sum, { ms }) => sum + (ms ?? 0), 0) : null);
	}
	return plan;
}

/** The parent's next request follows the last turn. A parent that made none needs one more. Returns the growth. */
function addTurns(moves: PlannedMove[], turns: Turn[], { parent, index, children }: SoundSpawn, order: Order): number {
	const { step, prompt } = moves.at(-1) as PlannedMove;
	const unanswered = index + 1 === parent.steps.length && children.some(usedTools);
	let work = 0;
	turns.forEach((turn, at) => {
		work += turn.growth;
		const output = turns[at + 1]?.output ?? (unanswered ? answerTokens(children) : undefined);
		if (output === undefined) return;
		const cold = readAfter(turn, step, order);
		moves.push({ step, added: true, prompt: prompt + work, output, cold, ms: turn.ms, absorbed: false });
	});
	return work;
}

function editReaders(
	edits: Map<number, Edit>,
	spawn: SoundSpawn,
	{ arrivals, work, last }: { arrivals: Arrival[]; work: number; last: Turn },
	order: Order,
): void {
	const waited = arrivals.length === 1 && measureWait(spawn, arrivals) !== null;
	for (const { index, tokens, awaited } of arrivals) {
		const edit = edits.get(index) ?? { tokens: 0, absorbed: false, rebuilt: false, after: null };
		edits.set(index, edit);
		edit.tokens -= tokens;
		if (index > spawn.index + 1) edit.absorbed = awaited || order === "batched";
		else {
			edit.tokens += work;
			edit.absorbed ||= !spawn.children.some(usedTools);
			if (waited) edit.after = last;
		}
	}
}

/** Whatever cost the parent its cache while it waited may have struck before the work was in it. */
function rebuildEarly(firstAdded: PlannedMove | undefined, reader: Step | undefined, edit: Edit | undefined): void {
	if (!firstAdded || !edit?.after || reader?.cause !== "unexplained") return;
	firstAdded.cold ??= coldRead(reader);
	edit.rebuilt = true;
}

function readAfter({ ms, missed }: Turn, { lifetime }: Step, order: Order): number | null {
	return outlasts(ms, lifetime) || (missed && order === "serial") ? 0 : null;
}

import type { Move } from "../replay/rebill.js";
import { BYTES_PER_TOKEN } from "../replay/steps.js";
import { type Thread, usedTools } from "../replay/threads.js";

/** How a parent does several children's work: their nth turns in one request, or one child after another. */
export type Order = "batched" | "serial";

/** A reply, the tools that it called, and the wait for the next reply. */
export interface Turn {
	output: number;
	/** How far the reply and the results grew the prompt. */
	growth: number;
	ms: number | null;
	/** The next request missed the cache for no known reason. */
	missed: boolean;
}

export interface PlannedMove extends Move {
	/** The milliseconds since the move before it. */
	ms: number | null;
	/** The move before it does its part, so it does not read the context again. */
	absorbed: boolean;
}

/** What a child did, without its floor. */
export function listTurns(child: Thread, moves: PlannedMove[]): Turn[] {
	const { output, step } = moves[0] as PlannedMove;
	if (!usedTools(child)) return [{ output, growth: output, ms: 0, missed: false }];
	const turns = moves.slice(1).map(({ step, prompt, added, ms }, index) => {
		const before = moves[index] as PlannedMove;
		const preamble = added ? 0 : (step.record.preamble_bytes ?? 0) / BYTES_PER_TOKEN;
		const growth = Math.max(0, Math.round(prompt - before.prompt - preamble));
		return { output: before.output, growth, ms, missed: !added && step.cause === "unexplained" };
	});
	if (child.preloaded === 0) return turns;
	const [start, end] = [child.spawnedBy?.time ?? null, step.record.time];
	const ms = start === null || end === null ? null : Math.max(0, end - start);
	return [{ output: 0, growth: child.preloaded, ms, missed: false }, ...turns];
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
	const ms = a.ms === null || b.ms === null ? null : Math.max(a.ms, b.ms);
	return { output: a.output + b.output, growth: a.growth + b.growth, ms, missed: a.missed && b.missed };
}

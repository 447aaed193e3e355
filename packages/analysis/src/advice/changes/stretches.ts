import { isReading } from "../../causes/describe-call.js";
import type { Span } from "../../causes/types.js";
import type { Thread } from "../replay/threads.js";

/** Less reading than this never pays for a subagent's start. */
export const SMALLEST_STRETCH_TOKENS = 5000;

/** A run of requests whose calls only read or search. */
export interface Stretch {
	/** Places among the requests with known usage, both included. `unknown` more stand before them in the record. */
	first: number;
	last: number;
	unknown: number;
	time: number | null;
	/** How many times the user had spoken in this context. */
	turn: number;
	/** What it read, and the part of that which is files that the thread then edited, and so must read itself. */
	tokens: number;
	edited: number;
}

export function findStretches({ steps, spans }: Thread): Stretch[] {
	const brought = measureReading(spans, steps.length);
	const stretches: Stretch[] = [];
	let open: Stretch | undefined;
	let [turn, unknown] = [0, 0];
	steps.forEach((step, index) => {
		if (step.prompt === 0) unknown++;
		turn = step.restarts ? 1 : turn + Number(step.newTurn);
		const next = steps[index + 1];
		const reading = brought[index + 1];
		if (!next || !reading?.only || step.prompt === 0 || next.restarts || next.newTurn) {
			open = undefined;
			return;
		}
		if (!open) {
			open = { first: index - unknown, last: 0, unknown, time: step.record.time, turn, tokens: 0, edited: 0 };
			stretches.push(open);
		}
		open.last = index - unknown;
		open.tokens += reading.tokens;
		open.edited += Math.round(reading.edited);
	});
	return stretches.filter(({ tokens, edited }) => tokens >= SMALLEST_STRETCH_TOKENS && edited < tokens);
}

/** By the step that first sent them: whether all of its results were reading, and their size. */
function measureReading(spans: Span[], steps: number) {
	const brought = new Array<{ only: boolean; tokens: number; edited: number } | undefined>(steps);
	const editedAt = new Map<string, number>();
	for (const { action, first, end, tokens } of spans.toReversed()) {
		if (!action) continue;
		const sum = brought[first] ?? { only: true, tokens: 0, edited: 0 };
		brought[first] = sum;
		sum.only &&= isReading(action);
		sum.tokens += tokens;
		for (const file of action.files) {
			if (action.kind === "edit") editedAt.set(file, first);
			else if ((editedAt.get(file) ?? Infinity) <= end) sum.edited += tokens / action.files.length;
		}
	}
	return brought;
}

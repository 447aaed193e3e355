import { isReading } from "../../causes/describe-call.js";
import type { Span } from "../../causes/types.js";
import type { Thread } from "../replay/threads.js";

/** Less reading than this never pays for a subagent's start. */
export const SMALLEST_STRETCH_TOKENS = 5000;
/** Codex runs one of these beside much of its reading. */
const LOOKS_AT_GIT = /^git (status|diff|log|show|branch)$/;

/** A run of requests whose calls only read or search. */
export interface Stretch {
	/** Places among the requests with known usage, both included. `unknown` more stand before them in the record. */
	first: number;
	last: number;
	unknown: number;
	time: number | null;
	/** How many times the user had spoken in this context. */
	turn: number;
	/** What it read, and the part that the thread must read itself: files that it then edited, and the state of git. */
	tokens: number;
	kept: number;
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
		if (!next || !reading?.reads || reading.acts || step.prompt === 0 || next.restarts || next.newTurn) {
			open = undefined;
			return;
		}
		if (!open) {
			open = { first: index - unknown, last: 0, unknown, time: step.record.time, turn, tokens: 0, kept: 0 };
			stretches.push(open);
		}
		open.last = index - unknown;
		open.tokens += reading.tokens;
		open.kept += Math.round(reading.kept);
	});
	return stretches.filter(({ tokens, kept }) => tokens - kept >= SMALLEST_STRETCH_TOKENS);
}

/** By the step that first sent them: whether its results were reading and no more than looking, and their size. */
function measureReading(spans: Span[], steps: number) {
	const brought = new Array<{ reads: boolean; acts: boolean; tokens: number; kept: number } | undefined>(steps);
	const editedAt = new Map<string, number>();
	for (const { action, first, end, tokens } of spans.toReversed()) {
		if (!action) continue;
		const sum = brought[first] ?? { reads: false, acts: false, tokens: 0, kept: 0 };
		brought[first] = sum;
		sum.tokens += tokens;
		if (isReading(action)) sum.reads = true;
		else if (LOOKS_AT_GIT.test(action.program ?? "")) sum.kept += tokens;
		else sum.acts = true;
		for (const file of action.files) {
			if (action.kind === "edit") editedAt.set(file, first);
			else if ((editedAt.get(file) ?? Infinity) <= end) sum.kept += tokens / action.files.length;
		}
	}
	return brought;
}

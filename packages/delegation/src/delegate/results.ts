import type { Agent } from "../agents/agent.js";
import { tokenBound } from "../agents/conversation.js";
import type { Quote } from "../calls/budget.js";
import { nextQuote, reportShortfall } from "../calls/call-model.js";
import { head } from "../tools/cut.js";
import type { TaskResult } from "./child.js";

/** The JSON around a summary, and the notice of a cut. */
const BYTES_PER_RESULT = 160;
/** However many tasks share the room, each keeps enough to say how it went. */
const LEAST_SUMMARY_CHARS = 200;

/** Sets aside what the root will need to read the results of its calls and answer. */
export function keepBackForAnswer(parent: Agent, taskCount: number, callCount: number): void {
	if (parent.parent) return;
	const { maxSummaryChars, maxResultChars } = parent.run.settings.limits;
	const size = Math.min(maxResultChars, taskCount * maxSummaryChars) + taskCount * BYTES_PER_RESULT;
	parent.run.budget.keepBack(nextQuote(parent, size * callCount));
}

/** The tool result: valid JSON however much is cut, and for the root no longer than it can afford to read. */
export function formatResults(parent: Agent, results: TaskResult[], callCount: number): string {
	const { budget, settings } = parent.run;
	const { maxSummaryChars, maxResultChars } = settings.limits;
	const quote = (output: string): Quote => nextQuote(parent, (tokenBound(output) + BYTES_PER_RESULT) * callCount);
	const fullCap = Math.min(maxSummaryChars, Math.max(LEAST_SUMMARY_CHARS, fairShare(results, maxResultChars)));
	if (parent.parent) return serialize(results, fullCap);
	for (const cap of shrinking(fullCap)) {
		const output = serialize(results, cap);
		if (budget.coversAnswer(quote(output))) return output;
	}
	// So many tasks that their statuses alone are too dear to read. Those that were completed say the most.
	const ranked = results.toSorted((a, b) => Number(b.status === "completed") - Number(a.status === "completed"));
	const leastCap = Math.min(fullCap, LEAST_SUMMARY_CHARS);
	for (const count of shrinking(results.length)) {
		const output = serialize(ranked.slice(0, count), leastCap, results.length - count);
		if (count === 0 || !budget.coversAnswer(quote(output))) continue;
		reportShortfall(parent, quote(output));
		return output;
	}
	return serialize(results, 0);
}

function* shrinking(from: number): Generator<number> {
	for (let size = from; size > 0; size = Math.floor(size * 0.7)) yield size;
	yield 0;
}

/** The largest cap at which all the summaries fit the room. Short ones leave their share to long ones. */
function fairShare(results: TaskResult[], room: number): number {
	const lengths = results.map(({ summary }) => summary.length).sort((a, b) => a - b);
	let left = room;
	for (const [index, length] of lengths.entries()) {
		const share = Math.floor(left / (lengths.length - index));
		if (length > share) return share;
		left -= length;
	}
	return room;
}

function serialize(results: TaskResult[], cap: number, omitted = 0): string {
	return JSON.stringify({
		...(omitted > 0 && { omitted_for_budget: omitted }),
		results: results
			.toSorted((a, b) => a.task_index - b.task_index)
			.map(({ task_index, status, summary, cost_usd }) => {
				const truncated = summary.length > cap;
				return {
					task_index,
					status,
					summary: truncated ? `${head(summary, cap)} [cut from ${summary.length} characters]` : summary,
					truncated,
					cost_usd: cost_usd === null ? null : Math.round(cost_usd * 1e9) / 1e9,
				};
			}),
	});
}

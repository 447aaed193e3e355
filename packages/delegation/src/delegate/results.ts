import type { Agent } from "../agents/agent.js";
import { tokenBound } from "../agents/conversation.js";
import { nextQuote } from "../calls/call-model.js";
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
	results.sort((a, b) => a.task_index - b.task_index);
	let cap = Math.min(maxSummaryChars, Math.max(LEAST_SUMMARY_CHARS, fairShare(results, maxResultChars)));
	let output = serialize(results, cap);
	if (parent.parent) return output;
	while (cap > 0 && !budget.coversAnswer(nextQuote(parent, (tokenBound(output) + BYTES_PER_RESULT) * callCount))) {
		cap = Math.floor(cap * 0.7);
		output = serialize(results, cap);
	}
	return output;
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

function serialize(results: TaskResult[], cap: number): string {
	return JSON.stringify({
		results: results.map(({ task_index, status, summary, cost_usd }) => {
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

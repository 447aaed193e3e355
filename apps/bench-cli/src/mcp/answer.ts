import type { FanOutResult } from "@fanmeter/delegation";
import { promptTokens } from "@fanmeter/events";
import { formatCompact, formatLimit, formatUsd } from "@fanmeter/metering/figures";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { SharedBudget } from "./shared-budget.js";

/** Text for the client's model, with the same bill as data for programs. It is an error only if no task was completed. */
export function writeAnswer(result: FanOutResult, modelName: string, budget: SharedBudget): CallToolResult {
	const { results, usage, costUsd, exact, runId } = result;
	const answers = results.map(({ taskIndex, status, summary }) => {
		const state = status === "completed" ? "" : ` (not completed: ${status})`;
		return `## Task ${taskIndex + 1}${state}\n${summary}`;
	});
	const cost = costUsd === null ? "unknown" : `${exact ? "" : "about "}${formatUsd(costUsd)}`;
	const tokens = `${formatCompact(promptTokens(usage))} tokens in and ${formatCompact(usage.output_tokens)} out`;
	const bill = `Cost: ${cost} on ${modelName}, for ${tokens}. ${formatUsd(budget.leftUsd)} of ${formatLimit(budget.maxUsd)} is left.`;
	const paragraphs = [...answers, explainTrouble(result, budget), bill];
	return {
		content: [{ type: "text", text: paragraphs.filter(Boolean).join("\n\n") }],
		isError: !results.some(({ status }) => status === "completed"),
		_meta: { "fanmeter/bill": { run_id: runId, cost_usd: costUsd, exact, usage, left_usd: budget.leftUsd } },
	};
}

function explainTrouble({ results, error }: FanOutResult, { leftUsd, maxCallUsd }: SharedBudget): string | undefined {
	if (!results.some(({ code }) => code === "maxUsd")) return error;
	return leftUsd < maxCallUsd
		? "The budget (--max-usd) does not cover more. Do the remaining work yourself."
		: `One call may spend ${formatLimit(maxCallUsd)} (--max-call-usd). Give it fewer or smaller tasks.`;
}

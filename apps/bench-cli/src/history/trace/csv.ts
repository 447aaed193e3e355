import type { Trace } from "@fanmeter/analysis";
import { isLowerBound, NO_USAGE, type Spend } from "@fanmeter/events";
import { type CsvRow, printCsv } from "../../output/csv.js";

/** One row for each agent. The own costs sum to the total. */
export function printTraceCsv({ agents, unattributed, simulated }: Trace): void {
	const figures = (spend: Spend): CsvRow => ({
		requests: spend.requests,
		// It sets the order of the columns.
		...NO_USAGE,
		...spend.usage,
		own_cost_usd: spend.cost_usd,
		lower_bound: isLowerBound(spend),
		simulated,
	});
	const rows: CsvRow[] = agents.map(
		({ run_id, id, parent_id, depth, agent_type, status, goal, seconds, tool_calls, own, subtree }) => {
			return {
				run_id,
				id,
				parent_id,
				depth,
				agent_type,
				status,
				goal,
				seconds,
				tool_calls,
				subtree_cost_usd: subtree.cost_usd,
				...figures(own),
			};
		},
	);
	if (unattributed.cost_usd > 0) rows.push({ agent_type: "unattributed", ...figures(unattributed) });
	printCsv(Object.keys(rows[0] ?? {}), rows);
}

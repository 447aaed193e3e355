import type { Trace } from "@fanmeter/analysis";
import type { Spend } from "@fanmeter/events";
import { type CsvRow, printCsv } from "../../output/csv.js";

/** One row for each agent. The own costs sum to the total. */
export function printTraceCsv({ agents, unattributed, simulated }: Trace): void {
	const figures = ({ requests, usage, cost_usd, exact, unpriced_requests }: Spend): CsvRow => {
		return { requests, ...usage, own_cost_usd: cost_usd, lower_bound: !exact || unpriced_requests > 0, simulated };
	};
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

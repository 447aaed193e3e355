import { groupBy } from "@fanmeter/events";
import type { CostLogRow } from "@fanmeter/metering";
import { median } from "@fanmeter/stats";
import { sumKnown } from "../sum-known.js";

const NOT_SUBAGENTS = new Set(["main", "unattributed"]);

/** Medians over transcripts. They include the agents' work, so they are a ceiling on the floor. */
export interface LoggedSpend {
	transcripts: number;
	/** Null when a row does not count its agents. The medians are then of whole transcripts. */
	agents: number | null;
	per: "agent" | "transcript";
	/** Null when no row gives it. */
	cache_creation_input_tokens: number | null;
	cost_usd: number;
}

/** What a cost log can say of each type of subagent. Give it the last row of each transcript. */
export function summariseCostLog(rows: readonly CostLogRow[]): Record<string, LoggedSpend> {
	const buckets = rows.flatMap((row) =>
		Object.entries(row.by_agent_type)
			.filter(([type]) => isSubagentType(type, row))
			.map(([type, bucket]) => ({ type, bucket, agents: row.agents_by_type?.[type] || null })),
	);
	const summaries = [...groupBy(buckets, ({ type }) => type)].map(([type, group]): [string, LoggedSpend] => {
		const agents = sumKnown(group.map((entry) => entry.agents));
		// Other tools leave cache writes out of their splits, which then read as zero.
		const written = group.filter(({ bucket }) => bucket.cache_creation_input_tokens > 0);
		const typical = (entries: typeof buckets, figure: "cache_creation_input_tokens" | "cost_usd"): number =>
			median(entries.map((entry) => entry.bucket[figure] / ((agents && entry.agents) ?? 1)));
		return [
			type,
			{
				transcripts: group.length,
				agents,
				per: agents === null ? "transcript" : "agent",
				cache_creation_input_tokens: written.length > 0 ? typical(written, "cache_creation_input_tokens") : null,
				cost_usd: typical(group, "cost_usd"),
			},
		];
	});
	return Object.fromEntries(summaries);
}

function isSubagentType(type: string, { cells = [] }: CostLogRow): boolean {
	return !NOT_SUBAGENTS.has(type) && !cells.some((cell) => cell.agent_type === type && cell.thread === "upkeep");
}

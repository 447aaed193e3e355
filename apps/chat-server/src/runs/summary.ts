import { adviseSession, describeDelegation } from "@fanmeter/analysis";
import { promptTokens, type RunTree } from "@fanmeter/events";
import { type PricedTree, type Pricer, priceRun, STATED_COSTS_ONLY } from "@fanmeter/metering";
import { shorten } from "@fanmeter/metering/figures";
import type { Outcome } from "../api.js";
import { NO_SUMMARY, type RunSummary, toJson } from "../store/tables.js";
import { describeOutcome, pendingApprovals } from "../turn/outcome.js";

const GOALS = { count: 2, chars: 40 };

export interface Judge {
	pricer: Pricer;
	/** The config's key for the limit that an engine's code stands for in this run. */
	nameLimit(code: string | undefined): string | null;
}

/** The columns that spare a listing from reading the journal. They are priced as the page prices the same events. */
export function summarise(tree: RunTree, settled_seq: number, { pricer, nameLimit }: Judge): RunSummary {
	const priced = priceRun(tree, STATED_COSTS_ONLY);
	const { charges, total } = priced;
	const unpriced = charges.filter(({ cost_usd }) => cost_usd === null);
	const approvals = pendingApprovals(tree);
	const summary: RunSummary = {
		...NO_SUMMARY,
		status: tree.status === "unknown" ? "failed" : tree.status,
		settled_seq,
		agents: tree.agents.length,
		cost_usd: total.cost_usd,
		unpriced_tokens: unpriced.reduce((sum, { usage }) => sum + promptTokens(usage) + usage.output_tokens, 0),
		unpriced_requests: total.unpriced_requests,
		inexact_requests: charges.filter(({ exact }) => !exact).length,
		estimated_requests: charges.filter(({ record }) => record?.estimated).length,
		approvals: approvals.length > 0 ? toJson(approvals) : null,
	};
	if (tree.status === "running") return summary;
	const outcome: Outcome = {
		...describeOutcome(tree),
		limit: nameLimit(tree.code),
		delegations: judgeDelegations(tree, priced, pricer),
	};
	return {
		...summary,
		finished_at: tree.ended_at ?? Date.now(),
		reply: toJson(tree.reply ?? ""),
		error: tree.error === null ? null : toJson(tree.error),
		outcome: toJson(outcome),
	};
}

function judgeDelegations({ agents }: RunTree, priced: PricedTree, pricer: Pricer): Outcome["delegations"] {
	const goalOf = new Map(agents.map(({ id, goal }) => [id, goal.trim().split("\n", 1)[0]]));
	return adviseSession(priced, pricer).delegations.map((delegation) => {
		const { agent_ids, verdict, saved_low_usd, saved_high_usd, saved_low_seconds, saved_high_seconds } = delegation;
		const saving = { saved_low_usd, saved_high_usd, saved_low_seconds, saved_high_seconds };
		const goals = agent_ids.slice(0, GOALS.count).map((id) => shorten(goalOf.get(id) ?? "", GOALS.chars));
		return { agent_ids, goals, verdict, ...saving, message: describeDelegation(delegation) };
	});
}

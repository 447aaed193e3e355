import { formatCount, plural } from "@fanmeter/metering/figures";
import { total } from "../advice/sums.js";
import type { RebuildCause } from "../advice/types.js";
import { roughUsd } from "../advice/words/figures.js";
import type { BillByCause, Cause, PrefixCost } from "./types.js";

export const CAUSE_LABELS: Record<Cause, string> = {
	prefix: "Prefix",
	prompt: "Prompts",
	injected: "Injected text",
	result: "Tool results",
	reply: "Earlier replies",
	summary: "Summaries",
	output: "Generating",
	other: "Other",
};

export const CAUSE_MEANINGS: Record<Cause, string> = {
	prefix: "the system prompt, tools and memory that every request starts with",
	prompt: "what you typed, and what subagents were asked",
	injected: "skills, reminders and hooks' output",
	result: "what tools returned, written once and read by each later request",
	reply: "the model's own thinking, text and calls, read back as context",
	summary: "compactions, and what they left in the context",
	output: "the tokens that the model wrote",
	other: "fees, and what no request explains",
};

export const REBUILD_LABELS: Record<RebuildCause, string> = {
	expired: "after a pause",
	compacted: "after a compaction",
	"model-changed": "after a change of model",
	"prefix-changed": "after a change of tools, instructions or effort",
	"skill-loaded": "after a skill",
	"new-turn": "at a new turn",
	unexplained: "unexplained",
};

const PART_LABELS: Record<PrefixCost["kind"], string> = {
	system: "system prompt",
	tool: "tool",
	mcp: "MCP server",
	skill: "skill",
	memory: "memory file",
	text: "text that the client added, of kind",
	inherited: "an earlier conversation, with its prefix",
	unknown: "not itemised by the client",
};

const NAMED = 3;

export function describePart({ kind, name }: Pick<PrefixCost, "kind" | "name">): string {
	return `${PART_LABELS[kind]} ${name}`.trim();
}

export interface CauseLine {
	cause: Cause;
	label: string;
	cost_usd: number;
	/** Of the bill, from 0 to 1. */
	share: number;
	/** What it is or, for results, the dearest tools and commands. It holds no path. */
	detail: string;
}

/** The causes that cost anything, dearest first. */
export function listCauses(bill: Pick<BillByCause, "by_cause" | "by_tool" | "by_command">): CauseLine[] {
	const costs = Object.entries(bill.by_cause) as [Cause, { cost_usd: number }][];
	const whole = total(costs, ([, { cost_usd }]) => cost_usd);
	return costs
		.filter(([, { cost_usd }]) => cost_usd > 0)
		.map(([cause, { cost_usd }]) => {
			const detail = cause === "result" ? describeResults(bill) : CAUSE_MEANINGS[cause];
			return { cause, label: CAUSE_LABELS[cause], cost_usd, share: cost_usd / whole, detail };
		});
}

/** Where one shell does nearly everything, as in Codex, its commands say more than its name. */
function describeResults({
	by_cause,
	by_tool,
	by_command,
}: Pick<BillByCause, "by_cause" | "by_tool" | "by_command">): string {
	const isShell = total(Object.values(by_command), ({ cost_usd }) => cost_usd) * 2 > by_cause.result.cost_usd;
	return Object.entries(isShell ? by_command : by_tool)
		.slice(0, NAMED)
		.map(([name, { cost_usd }]) => `${name} ${roughUsd(cost_usd)}`)
		.join(", ");
}

/** Null where nothing is known to have gone unused. */
export function describeUnused({ by_prefix }: Pick<BillByCause, "by_prefix">): string | null {
	const unused = Object.values(by_prefix).filter(({ used }) => used === false);
	if (unused.length === 0) return null;
	const counts = (["mcp", "tool", "skill"] as const).flatMap((kind) => {
		const count = unused.filter((part) => part.kind === kind).length;
		return count > 0 ? plural(count, PART_LABELS[kind]) : [];
	});
	const usd = roughUsd(total(unused, ({ cost_usd }) => cost_usd));
	return `${usd} of the prefix carried what was never used: ${counts.join(", ")}.`;
}

export function describeRebuilds({
	rebuilds,
}: {
	rebuilds: Partial<Record<RebuildCause, { count: number; cost_usd: number }>>;
}): string {
	const causes = Object.entries(rebuilds)
		.filter(([, { count }]) => count > 0)
		.sort(([, a], [, b]) => b.cost_usd - a.cost_usd);
	if (causes.length === 0) return "No request had to rebuild the cache.";
	const parts = causes.map(([cause, { count, cost_usd }]) => {
		const cost = cost_usd > 0 ? roughUsd(cost_usd) : "no known price";
		return `${formatCount(count)} ${REBUILD_LABELS[cause as RebuildCause]} (${cost})`;
	});
	return `Cache rebuilds, within those: ${parts.join(", ")}.`;
}

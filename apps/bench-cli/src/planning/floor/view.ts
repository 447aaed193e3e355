import { formatCount, formatUsd, plural } from "@fanmeter/metering/figures";
import type { Floor, FloorReport, LoggedSpend } from "@fanmeter/planner";
import type { Block } from "../../output/document.js";
import { paragraph, table } from "../print.js";

export interface FloorResult extends FloorReport {
	from_cost_log: Record<string, LoggedSpend>;
}

export function viewFloor({ all, by_agent_type, from_cost_log }: FloorResult): Block[] {
	const blocks = [...(all ? viewMeasured(all, by_agent_type) : []), ...viewLogged(from_cost_log)];
	return blocks.length > 0 ? blocks : [paragraph("No subagent could be measured here, so the floor is unknown.")];
}

function viewMeasured(all: Floor, byType: Record<string, Floor>): Block[] {
	const rows = Object.entries(byType).map(([type, floor]) => [
		type,
		formatCount(floor.agents),
		formatCount(floor.cache_creation_input_tokens),
		formatCount(floor.cache_read_input_tokens),
		withInterval(floor, "floor_tokens", formatCount),
		floor.carried_usd === null ? "unpriced" : formatUsd(floor.carried_usd),
		floor.exploration_tokens === null
			? "no edits"
			: `${formatCount(floor.exploration_tokens)} (n=${floor.editing_agents})`,
		withInterval(floor, "cost_usd", formatUsd),
	]);
	const cost =
		all.carried_usd === null ? "" : ` Carrying them through all its requests costs ${formatUsd(all.carried_usd)}.`;
	return [
		paragraph(
			`A fresh subagent takes ${formatCount(all.floor_tokens)} tokens before it does any work (median of ${plural(all.agents, "agent")}).${cost}`,
		),
		table(["Type", ">Agents", ">Written", ">Read", ">Floor", ">Carrying it", ">Exploration", ">Starting"], rows),
		paragraph(
			"Medians, with 95% intervals from six agents up. Exploration is what an agent reads before its first edit, and starting is all that it is billed until then.",
		),
	];
}

function withInterval(floor: Floor, figure: "floor_tokens" | "cost_usd", format: (value: number) => string): string {
	const [value, interval] = [floor[figure], floor.intervals[figure]];
	if (value === null) return "unpriced";
	return interval ? `${format(value)} (${format(interval.low)} to ${format(interval.high)})` : format(value);
}

function viewLogged(logged: FloorResult["from_cost_log"]): Block[] {
	const rows = Object.entries(logged).map(([type, spend]) => [
		type,
		formatCount(spend.transcripts),
		spend.agents === null ? "unknown" : formatCount(spend.agents),
		spend.cache_creation_input_tokens === null
			? "unknown"
			: `${formatCount(spend.cache_creation_input_tokens)} per ${spend.per}`,
		`${formatUsd(spend.cost_usd)} per ${spend.per}`,
	]);
	if (rows.length === 0) return [];
	return [
		paragraph(
			"A cost log holds totals, which include the agents' work. So it gives only a ceiling on the floor (medians over transcripts):",
		),
		table(["Type", ">Transcripts", ">Agents", ">Written, at most", ">Cost, at most"], rows),
	];
}

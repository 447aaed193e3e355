import { type AdviceReport, type Delegation, describeSaving, extremes, roughPercent } from "@fanmeter/analysis";
import { formatCount, plural, shorten, shortenIds } from "@fanmeter/metering/figures";
import { left, right } from "../output/columns.js";
import type { Block } from "../output/document.js";
import { heading, openSession, paragraph, type View } from "./blocks.js";

const ROWS = { types: 4, extremes: 1 };
const TYPE_WIDTH = 28;
const ASKED_WIDTH = 50;

export function showDelegating({ delegating, delegations, says }: AdviceReport, view: View): Block[] {
	const blocks = [heading("Did delegating pay?"), paragraph(says.verdict)];
	if (delegating.overall.saved_low_usd === null || !view.detailed) return blocks;
	const types = Object.entries(delegating.by_agent_type);
	const shown = types.slice(0, view.top ?? ROWS.types);
	const rows = shown.map(([type, payoff]) => {
		const { dollars, time } = describeSaving(payoff);
		const { paid, lost, unclear, cannot_say, covered } = payoff;
		return [
			shorten(type, TYPE_WIDTH),
			...[paid, lost, unclear, cannot_say].map(formatCount),
			covered === null ? "" : roughPercent(covered),
			dollars,
			time,
		];
	});
	if (types.length > shown.length) rows.push([`${types.length - shown.length} more: see --top`, ...Array(7).fill("")]);
	const columns = [
		...left("Agent type"),
		...right("Paid", "Lost", "Unclear", "Cannot say", "Replayed"),
		...left("Dollars", "Time"),
	];
	blocks.push({ kind: "table", columns, rows });

	const { best, worst } = extremes(delegations, view.top ?? ROWS.extremes);
	const shortId = shortenIds(delegations.map(({ session_id }) => session_id));
	const describe = (rank: string) => (one: Delegation) => {
		const asked = one.asked.find(Boolean);
		const what = `${nameAgents(one)}${asked ? `, "${shorten(asked, ASKED_WIDTH)}"` : ""}`;
		const lines = [`${rank}: ${what}, ${describeSaving(one).dollars}.`];
		return { lines, command: openSession("trace", shortId(one.session_id), view) };
	};
	const items = [...best.map(describe("Best")), ...worst.map(describe("Worst"))];
	if (items.length > 0) blocks.push({ kind: "entries", items });
	return says.break_even ? [...blocks, paragraph(says.break_even)] : blocks;
}

function nameAgents({ agent_types: types }: Delegation): string {
	const names = [...new Set(types)].join(" + ");
	return types.length > 1 ? `${plural(types.length, "subagent")} (${names})` : names;
}

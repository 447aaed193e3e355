import type { Trace } from "@fanmeter/analysis";
import { isTimed } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { formatCount, formatSeconds, formatUsd, shorten } from "@fanmeter/metering/figures";
import type { Child } from "hastscript";
import { columnsOf } from "../../report/tables.js";
import { figure, REST, seriesColour } from "../chart.js";
import { type Bar, dollarBars } from "../dollar-bars.js";
import { folded, note, section, table } from "../parts.js";
import { shownName } from "../privacy.js";
import { type Lane, secondsIn } from "./timeline.js";
import { laneCost } from "./waterfall.js";

const MOST_BARS = 12;

export function costSection(lanes: Lane[], { unattributed, simulated, total }: Trace): Child {
	if (total.cost_usd === 0 || lanes.length === 0) return null;
	const dearest = lanes.toSorted((a, b) => b.agent.own.cost_usd - a.agent.own.cost_usd).slice(0, MOST_BARS);
	const bars = dearest.map((lane): Bar => {
		const [name, colour] = lane.agent.depth === 0 ? ["Main thread", seriesColour(2)] : ["Subagent", seriesColour(3)];
		return { label: lane.label, total: laneCost(lane), parts: [{ name, colour, usd: lane.agent.own.cost_usd }] };
	});
	const usd = unattributed.cost_usd;
	if (usd > 0)
		bars.push({
			label: "unattributed",
			total: formatUsd(usd),
			parts: [{ name: "Billed, but in no request shown", colour: REST, usd }],
		});
	const others = total.cost_usd - usd - dearest.reduce((sum, { agent }) => sum + agent.own.cost_usd, 0);
	const rest =
		lanes.length > MOST_BARS
			? ` These are the dearest; the other ${formatCount(lanes.length - MOST_BARS)} cost ${formatUsd(others)} in all.`
			: "";
	const bounded = bars.some((bar) => bar.total.startsWith("≥"))
		? " A ≥ marks a lower bound: the input lacks some of that agent's tokens, or their price."
		: "";
	return section(
		"Cost by agent",
		note(`Each agent's own requests, without its children's.${rest}${bounded}`),
		figure({
			label: "Each agent's own cost",
			...dollarBars(bars),
			simulated,
			table: {
				kind: "table",
				columns: columnsOf(["Agent"], ["Own cost"]),
				rows: bars.map((bar) => [bar.label, bar.total]),
			},
		}),
	);
}

export function callSection(lanes: Lane[], { tool_calls: calls }: Trace, detail: boolean | undefined): Child {
	if (calls.length === 0) return null;
	const labels = new Map(lanes.map(({ agent, label }) => [agent.id, label]));
	const time = (some: typeof calls): string =>
		some.some(({ started_at, ended_at }) => started_at !== null && ended_at !== null)
			? formatSeconds(secondsIn(some.filter(isTimed)))
			: "unknown";
	const byTool = [...groupBy(calls, ({ name }) => shownName(name))].sort(([, a], [, b]) => b.length - a.length);
	const summary = table({
		kind: "table",
		columns: columnsOf(["Tool"], ["Calls", "By the parent", "Errors", "Time in all"]),
		rows: byTool.map(([name, own]) => [
			name,
			...[own, own.filter(({ by }) => by === "parent"), own.filter(({ is_error }) => is_error)].map(({ length }) =>
				formatCount(length),
			),
			time(own),
		]),
	});
	if (!detail) return section("Tool calls", summary);
	const rows = calls.map((call) => [
		labels.get(call.agent_id) ?? "",
		call.name,
		shorten(JSON.stringify(call.input) ?? "", 300),
		shorten(call.output ?? "", 300),
		time([call]),
	]);
	const columns = columnsOf(["Agent", "Tool", "Input", "Output"], ["Time"]);
	return section("Tool calls", summary, folded("Every call", table({ kind: "table", columns, rows })));
}

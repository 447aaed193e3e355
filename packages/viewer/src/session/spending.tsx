import type { Trace } from "@fanmeter/analysis";
import { addSpend, groupBy, NO_SPEND } from "@fanmeter/events";
import { formatCount, formatSeconds, formatSpend } from "@fanmeter/metering/figures";
import { sum } from "d3-array";
import type { ReactNode } from "react";
import { type Bar, Bars } from "../charts/bars.js";
import { REST, THREAD_SERIES } from "../charts/chart.js";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";
import type { AgentActivity } from "../run/activity.js";
import { AgentLink } from "../run/agent-link.js";
import type { TreeProps } from "../run/tree-frame.js";

const MOST_BARS = 10;

export function CostSection({ trace, agents }: { trace: Trace; agents: AgentActivity[] }): ReactNode {
	const { unattributed, simulated, total } = trace;
	if (total.cost_usd === 0 || agents.length + Math.sign(unattributed.cost_usd) < 2) return null;
	const dearest = agents.toSorted((a, b) => b.agent.own.cost_usd - a.agent.own.cost_usd);
	const bars = dearest.slice(0, MOST_BARS).map((activity): Bar => {
		const { id, own, origin, depth } = activity.agent;
		const series = THREAD_SERIES[origin === "upkeep" ? "upkeep" : depth === 0 ? "main" : "subagent"];
		const label = <AgentLink key={id} activity={activity} />;
		return { key: `agent ${id}`, label, total: formatSpend(own), parts: [{ ...series, usd: own.cost_usd }] };
	});
	if (unattributed.cost_usd > 0) {
		const parts = [{ name: "Billed, but in no request shown", colour: REST, usd: unattributed.cost_usd }];
		bars.push({ key: "rest", label: "unattributed", total: formatSpend(unattributed), parts });
	}
	const others = dearest.slice(MOST_BARS).map(({ agent }) => agent.own);
	const notes = [
		"Each agent's own requests, without its children's.",
		others.length > 0 &&
			`The other ${formatCount(others.length)} cost ${formatSpend(others.reduce(addSpend, NO_SPEND))} in all.`,
		bars.some((bar) => bar.total.startsWith("≥")) && "A ≥ means that the input lacks some tokens, or their price.",
	];
	return (
		<Section title="Cost by agent" note={notes.filter(Boolean).join(" ")}>
			<Bars bars={bars} simulated={simulated} />
		</Section>
	);
}

export function ToolSection({ runs }: { runs: TreeProps[] }): ReactNode {
	const calls = runs.flatMap(({ activity, clock }) =>
		[...activity.agents.values()].flatMap(({ toolCalls }) =>
			toolCalls.map((call) => ({ call, seconds: clock.duration(call) })),
		),
	);
	if (calls.length === 0) return null;
	return (
		<Section title="Tool calls">
			<Table
				label="Tool calls by tool"
				columns={toColumns(["Tool"], ["Calls", "By the parent", "Errors", "Time in all"])}
				rows={[...groupBy(calls, ({ call }) => call.name)].sort(([, a], [, b]) => b.length - a.length)}
				cells={([name, own]) => [
					name,
					formatCount(own.length),
					formatCount(own.filter(({ call }) => call.by === "parent").length),
					formatCount(own.filter(({ call }) => call.is_error).length),
					own.some(({ seconds }) => seconds !== null) ? formatSeconds(sum(own, ({ seconds }) => seconds)) : "unknown",
				]}
			/>
		</Section>
	);
}

import type { Rebuild, TraceRequest } from "@fanmeter/analysis";
import { groupBy, promptTokens, type Usage } from "@fanmeter/events";
import { formatCompact, formatCost, formatCount, plural } from "@fanmeter/metering/figures";
import { max, ticks } from "d3-array";
import type { ReactNode } from "react";
import { linearAxis } from "../charts/axis.js";
import { Chart, percent, seriesColour } from "../charts/chart.js";
import { Plot, Shape } from "../charts/plot.js";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";
import type { AgentActivity } from "../run/activity.js";
import { formatRequestCost } from "../run/bill.js";

const READ = { name: "Read from the cache", colour: seriesColour(0) };
const FRESH = { name: "Written or uncached", colour: seriesColour(1) };
const MARKS = {
	rebuild: { name: "Cache rebuilt", colour: "var(--error)" },
	compaction: { name: "Compaction", colour: "var(--text)" },
};
const MARK_PLACES = 100;
const MOST_STEMS = 40;

/** A rebuild, with analysis's words for its cause. */
export type NamedRebuild = Rebuild & { why: string };

interface Step {
	/** From 1, among the agent's requests. */
	number: number;
	request: TraceRequest;
	usage: Usage;
	mark: keyof typeof MARKS | undefined;
	remark: string;
}

interface Props {
	activity: AgentActivity;
	rebuilds?: NamedRebuild[];
	simulated: boolean;
}

/** An agent's prompt, request by request. */
export function ContextSection({ activity, rebuilds = [], simulated }: Props): ReactNode {
	const steps = listSteps(activity.requests, rebuilds);
	if (steps.length < 2) return null;
	const most = max(steps, ({ usage }) => promptTokens(usage)) ?? 0;
	const tokens = linearAxis(most, formatCompact);
	const middle = (index: number): number => (index + 0.5) / steps.length;
	const area = (height: (usage: Usage) => number): { x: number; y: number }[] => [
		{ x: 0, y: 0 },
		...steps.flatMap(({ usage }, index) =>
			[index, index + 1].map((edge) => ({ x: edge / steps.length, y: tokens.at(height(usage)) })),
		),
		{ x: 1, y: 0 },
	];
	const kinds = Object.entries(MARKS).map(([kind, series]) => ({
		kind,
		series,
		count: steps.filter(({ mark }) => mark === kind).length,
	}));
	const marked = kinds.filter(({ count }) => count > 0);
	const start = `${activity.label} began with ${formatCompact(promptTokens((steps[0] as Step).usage))} tokens`;
	const events = marked.map(({ kind, count }) => plural(count, kind)).join(" and ");
	const note = `${start} and reached ${formatCompact(most)}, over ${plural(steps.length, "request")}${events && `, with ${events}`}.`;
	const labels = ticks(1, steps.length, 5).flatMap((place) =>
		Number.isInteger(place) ? { at: middle(place - 1), text: formatCount(steps[place - 1]?.number ?? 0) } : [],
	);
	return (
		<Section title="Context, request by request" note={note}>
			<Chart
				legend={[READ, FRESH, ...marked.map(({ series }) => series)]}
				simulated={simulated}
				table={() => <StepTable steps={steps} />}
			>
				<Plot label={note} x={{ ticks: labels }} y={tokens}>
					<Shape kind="area" points={area(promptTokens)} colour={FRESH.colour} />
					<Shape kind="area" points={area(({ cache_read_tokens }) => cache_read_tokens)} colour={READ.colour} />
					<Marks steps={steps} />
				</Plot>
			</Chart>
		</Section>
	);
}

/** Marks that would cover each other are drawn as one. Many have no stems, which would hide the chart. */
function Marks({ steps }: { steps: Step[] }): ReactNode {
	const marks = steps.flatMap((step, index) => (step.mark ? { ...step, at: (index + 0.5) / steps.length } : []));
	const groups = groupBy(marks, ({ mark, at }) => `${mark} ${Math.floor(at * MARK_PLACES)}`);
	return [...groups].map(
		([key, [first, ...others]]) =>
			first && (
				<i
					key={key}
					className="context-mark"
					data-kind={first.mark}
					data-crowded={groups.size > MOST_STEMS}
					style={{ left: percent(first.at) }}
					title={`Request ${first.number}: ${first.remark}${others.length > 0 ? `, and ${formatCount(others.length)} more near it` : ""}`}
				/>
			),
	);
}

function listSteps(requests: TraceRequest[], rebuilds: NamedRebuild[]): Step[] {
	const byRequest = new Map(rebuilds.map((rebuild) => [rebuild.request_id, rebuild]));
	return requests.flatMap((request, index): Step[] => {
		if (!request.usage) return [];
		const rebuild = byRequest.get(request.id);
		const compacted = request.after_compaction || rebuild?.cause === "compacted";
		const remark = rebuild
			? `Rebuilt ${formatCompact(rebuild.tokens)} tokens, ${rebuild.why} (${formatCost(rebuild.cost_usd ?? 0, rebuild.cost_usd === null)})`
			: compacted
				? "After a compaction"
				: "";
		return [
			{
				number: index + 1,
				request,
				usage: request.usage,
				mark: compacted ? "compaction" : rebuild && "rebuild",
				remark,
			},
		];
	});
}

function StepTable({ steps }: { steps: Step[] }): ReactNode {
	return (
		<Table
			label="Context by request"
			columns={toColumns(["#", "Event"], ["Context", "From the cache", "Cost"])}
			rows={steps}
			cells={({ number, remark, usage, request }) => [
				formatCount(number),
				remark,
				formatCount(promptTokens(usage)),
				formatCount(usage.cache_read_tokens),
				formatRequestCost(request),
			]}
		/>
	);
}

import { CAUSE_LABELS, CONTEXT_CAUSES } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { formatCompact, formatCount, plural } from "@fanmeter/metering/figures";
import { greatest, max, sum, ticks } from "d3-array";
import { type MouseEvent, type ReactNode, useMemo } from "react";
import { CAUSE_COLOURS } from "../bill/parts.js";
import { type Axis, createAxis, linearAxis } from "../charts/axis.js";
import { Chart, INK, percent, type Series, seriesColour } from "../charts/chart.js";
import { Plot, type Point, Shape } from "../charts/plot.js";
import { useKept } from "../parts/kept.js";
import { Section } from "../parts/layout.js";
import { useOnPaper } from "../parts/paper.js";
import { Table, toColumns } from "../parts/table.js";
import type { AgentProps } from "../run/agent-row.js";
import { formatRequestCost } from "../run/bill.js";
import type { TreeProps } from "../run/tree-frame.js";
import { Jumps } from "./jumps.js";
import { listReadings, READING, ReadingList, ReadingMarks } from "./readings.js";
import { findJumps, listSteps, type Step, thinSteps } from "./steps.js";

const MARKS = {
	rebuild: { name: "Cache rebuilt", colour: "var(--error)" },
	compaction: { name: "Compaction", colour: INK },
};
const MARK_PLACES = 100;
const MOST_STEMS = 40;
const MOST_COLUMNS = 500;
/** How far from a click a jump may be, as a share of the chart's width. */
const REACH = 0.012;

interface Layer extends Series {
	/** Its tokens, with those of the layers under it. */
	top(step: Step): number;
}

export function MainContexts({ runs }: { runs: TreeProps[] }): ReactNode {
	return runs.map(({ activity: { run, agents }, clock }) => {
		const main = agents.get(run.root_id ?? "");
		return main && <ContextSection key={main.agent.id} activity={main} clock={clock} simulated={run.simulated} />;
	});
}

/** An agent's prompt, request by request, stacked by what filled it. */
export function ContextSection({ activity, clock, simulated }: AgentProps & { simulated: boolean }): ReactNode {
	const steps = useMemo(() => listSteps(activity), [activity]);
	const [chosenNumber, choose] = useKept<number | undefined>(`jump of ${activity.agent.id}`, undefined);
	const onPaper = useOnPaper();
	if (steps.length < 2) return null;
	const most = max(steps, ({ tokens }) => tokens) ?? 0;
	const places = ticks(1, steps.length, 5)
		.filter(Number.isInteger)
		.map((place) => place - 1);
	const x = createAxis(
		(index) => (index + 0.5) / steps.length,
		places,
		(index) => formatCount(steps[index]?.number ?? 0),
	);
	const y = linearAxis(most, formatCompact);
	const [layers, columns] = [listLayers(steps), thinSteps(steps, MOST_COLUMNS)];
	const isExplained = steps.some(({ request }) => request.context);
	const jumps = isExplained ? findJumps(steps, most) : [];
	const readings = listReadings(steps);
	const chosen = steps.find(({ number }) => number === chosenNumber);
	const marked = Object.entries(MARKS)
		.map(([kind, series]) => ({ kind, series, count: steps.filter(({ mark }) => mark === kind).length }))
		.filter(({ count }) => count > 0);
	const events = marked.map(({ kind, count }) => plural(count, kind)).join(" and ");
	const start = `${activity.label} began with ${formatCompact(steps[0]?.tokens ?? 0)} tokens`;
	const note = `${start} and reached ${formatCompact(most)}, over ${plural(steps.length, "request")}${events && `, with ${events}`}.`;
	const chooseNear = ({ clientX, currentTarget }: MouseEvent): void => {
		const { left, width } = currentTarget.getBoundingClientRect();
		const reach = Math.max(REACH, 0.5 / steps.length);
		const near = steps.filter(({ index }) => Math.abs(x.at(index) - (clientX - left) / width) <= reach);
		choose(greatest(near, ({ growth }) => growth)?.number);
	};
	const isLive = isExplained && !onPaper;
	return (
		<Section title="Context, request by request" note={note + (isLive ? " Click a jump for the calls behind it." : "")}>
			<Chart
				legend={[...layers, ...marked.map(({ series }) => series), ...(readings.length > 0 ? [READING] : [])]}
				simulated={simulated}
				table={() => <StepTable steps={steps} />}
			>
				<Plot label={note} x={x} y={y}>
					{layers.toReversed().map(({ name, colour, top }) => (
						<Shape key={name} kind="area" colour={colour} points={outline(columns.map((step) => y.at(top(step))))} />
					))}
					{/* biome-ignore lint/a11y: the keyboard reaches the jumps in their list, and every step in the table */}
					{isLive && <div className="plot-surface" onClick={chooseNear} />}
					<ReadingMarks readings={readings} x={x} />
					<Marks steps={steps} x={x} />
					{[...new Set([...jumps, ...(chosen ? [chosen] : [])])].map((step) => (
						<i
							key={step.number}
							className="jump-mark"
							data-chosen={step === chosen}
							style={{ left: percent(x.at(step.index)), bottom: percent(y.at(step.tokens)) }}
						>
							{jumps.indexOf(step) + 1 || "•"}
						</i>
					))}
				</Plot>
			</Chart>
			<Jumps jumps={jumps} chosen={chosen} activity={activity} clock={clock} />
			<ReadingList readings={readings} />
		</Section>
	);
}

/** From the bottom up. A trace that was not explained has one. */
function listLayers(steps: Step[]): Layer[] {
	const layers = CONTEXT_CAUSES.flatMap((cause, at) => {
		if (!steps.some(({ request }) => request.context?.[at])) return [];
		const top = ({ request }: Step): number => sum(request.context?.slice(0, at + 1) ?? []);
		return { name: CAUSE_LABELS[cause], colour: CAUSE_COLOURS[cause], top };
	});
	return layers.length > 0 ? layers : [{ name: "Context", colour: seriesColour(0), top: ({ tokens }) => tokens }];
}

/** The corners of columns of equal width. */
function outline(heights: number[]): Point[] {
	const tops = heights.flatMap((y, index) => [index, index + 1].map((edge) => ({ x: edge / heights.length, y })));
	return [{ x: 0, y: 0 }, ...tops, { x: 1, y: 0 }];
}

/** Marks that would cover each other are drawn as one. Many have no stems, which would hide the chart. */
function Marks({ steps, x }: { steps: Step[]; x: Axis }): ReactNode {
	const groups = groupBy(
		steps.filter(({ mark }) => mark),
		({ mark, index }) => `${mark} ${Math.floor(x.at(index) * MARK_PLACES)}`,
	);
	return [...groups].map(([key, [first, ...others]]) => (
		<i
			key={key}
			className="context-mark"
			data-kind={first.mark}
			data-crowded={groups.size > MOST_STEMS}
			style={{ left: percent(x.at(first.index)) }}
			title={`Request ${first.number}: ${first.remark}${others.length > 0 ? `, and ${formatCount(others.length)} more near it` : ""}`}
		/>
	));
}

const STEP_SORTS: Record<string, (step: Step) => number | null> = {
	"#": ({ number }) => -number,
	Context: ({ tokens }) => tokens,
	Growth: ({ growth }) => growth,
	Cost: ({ request }) => request.cost_usd,
};

function StepTable({ steps }: { steps: Step[] }): ReactNode {
	return (
		<Table
			label="Context by request"
			columns={toColumns(["#", "Event"], ["Context", "Growth", "From the cache", "Cost"])}
			rows={steps}
			sorts={STEP_SORTS}
			cells={({ number, remark, tokens, growth, usage, request }) => [
				formatCount(number),
				remark,
				formatCount(tokens),
				formatCount(growth),
				formatCount(usage.cache_read_tokens),
				formatRequestCost(request),
			]}
		/>
	);
}

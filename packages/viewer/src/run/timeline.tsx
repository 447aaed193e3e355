import { joined, listWaits, type Timed } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { formatCount } from "@fanmeter/metering/figures";
import { max, ticks } from "d3-array";
import type { ReactNode } from "react";
import { AxisLabels, createAxis } from "../charts/axis.js";
import type { AgentActivity } from "./activity.js";
import type { Clock } from "./clock.js";
import type { Overlap } from "./overlap.js";

const WIDTH = 1000;

interface Kind {
	kind: string;
	name: string;
	top: number;
	bottom: number;
	steps(activity: AgentActivity, clock: Clock): Timed[];
}

const KINDS: Kind[] = [
	{
		kind: "queued",
		name: "Held back",
		top: 5,
		bottom: 5,
		steps: (activity, clock) => listWaits(activity).filter((wait) => clock.seconds([wait]) > clock.axisSeconds / 200),
	},
	{
		kind: "model",
		name: "Model call",
		top: 0,
		bottom: 10,
		steps: ({ requests }) => requests.filter(({ status }) => status !== "aborted"),
	},
	{
		kind: "aborted",
		name: "Cut short",
		top: 0,
		bottom: 10,
		steps: ({ requests }) => requests.filter(({ status }) => status === "aborted"),
	},
	{ kind: "tool", name: "Tool", top: 2, bottom: 8, steps: ({ ownWork }) => ownWork },
	{ kind: "critical", name: "Critical path", top: 17, bottom: 17, steps: ({ critical }) => critical },
];

const toX = (time: number, clock: Clock): number => Math.round(10 * WIDTH * clock.place(time)) / 10;

/** One agent's life on the run's time axis. A path for each kind of step keeps it small however many calls it made. */
export function Lane({ activity, clock }: { activity: AgentActivity; clock: Clock }): ReactNode {
	const unitMs = (clock.axisSeconds * 1000) / WIDTH;
	const outline = (steps: Timed[], top: number, bottom: number): string =>
		joined(clock.spans(steps), unitMs)
			.map(({ started_at, ended_at }) => {
				const from = toX(started_at, clock);
				return `M${from} ${top}H${toX(ended_at, clock)}V${bottom}H${from}Z`;
			})
			.join("");
	return (
		<svg className="lane" viewBox={`0 0 ${WIDTH} 10`} preserveAspectRatio="none" aria-hidden>
			<path data-kind="waiting" d={outline([activity.agent], 5, 5)} />
			{KINDS.map(({ kind, top, bottom, steps }) => {
				const path = outline(steps(activity, clock), top, bottom);
				return path && <path key={kind} data-kind={kind} d={path} />;
			})}
		</svg>
	);
}

/** How many model calls were open at each moment, over the axis that the lanes share. */
export function Overview({ overlap, clock }: { overlap: Overlap; clock: Clock }): ReactNode {
	const height = Math.max(overlap.peak, 1);
	// Within one unit of the width, only the most that were open and the last can be seen.
	const columns = groupBy(overlap.steps, ({ time }) => Math.round(WIDTH * clock.place(time)));
	const outline = Array.from(
		columns,
		([x, steps]) => `H${x}V${height - (max(steps, ({ open }) => open) ?? 0)}V${height - (steps.at(-1)?.open ?? 0)}`,
	).join("");
	const cuts = clock.idle.map(({ started_at }) => `M${toX(started_at, clock)} 0V${height}`).join("");
	const length = clock.axisSeconds;
	const [unitSeconds, unit] = length > 18_000 ? [3600, "h"] : length > 300 ? [60, "min"] : [1, "s"];
	const axis = createAxis(
		(tick) => (tick * unitSeconds) / (length || 1),
		ticks(0, (0.88 * length) / unitSeconds, 3),
		(tick) => `${tick} ${unit}`,
	);
	return (
		<div
			className="overview"
			role="img"
			aria-label={`Timeline. Most model calls at once: ${formatCount(overlap.peak)}`}
		>
			<svg viewBox={`0 0 ${WIDTH} ${height}`} preserveAspectRatio="none" aria-hidden>
				<path d={`M0 ${height}${outline}H${WIDTH}`} />
				<path className="cuts" d={cuts} />
			</svg>
			<AxisLabels ticks={axis.ticks} />
		</div>
	);
}

/** Names only the kinds that the run has. */
export function Legend({ agents, clock }: { agents: AgentActivity[]; clock: Clock }): ReactNode {
	const drawn = KINDS.filter(({ steps }) => agents.some((activity) => steps(activity, clock).length > 0));
	const cuts = clock.idle.length > 0 ? [{ kind: "cut", name: "Idle time cut out" }] : [];
	return (
		<p className="legend" aria-hidden>
			{[...drawn, ...cuts].map(({ kind, name }) => (
				<span key={kind}>
					<i data-kind={kind} />
					{name}
				</span>
			))}
		</p>
	);
}

import { ticks } from "d3-array";
import type { ReactNode } from "react";
import { formatCount } from "../ui/figures.js";
import { type AgentActivity, type Clock, DELEGATE_TOOL, type Overlap, type Span } from "./activity.js";

const WIDTH = 1000;

const place = (ms: number, clock: Clock): number => Math.round((10 * WIDTH * ms) / Math.max(clock.elapsed, 1)) / 10;

/** One agent's life on the run's time axis. A path for each kind of work keeps it small however many calls it made. */
export function Lane({ activity, clock }: { activity: AgentActivity; clock: Clock }): ReactNode {
	const bars = (spans: Span[]): string =>
		spans.map(([from, to]) => `M${place(from, clock)} 0H${place(to, clock)}V10H${place(from, clock)}Z`).join("");
	const requests = (aborted: boolean): Span[] =>
		activity.requests.filter(({ status }) => (status === "aborted") === aborted).map((call) => clock.span(call));
	const tools = activity.toolCalls.filter(({ name }) => name !== DELEGATE_TOOL).map((call) => clock.span(call));
	const [from, to] = clock.span(activity.agent);
	return (
		<svg className="lane" viewBox={`0 0 ${WIDTH} 10`} preserveAspectRatio="none" aria-hidden>
			<path data-kind="waiting" d={`M${place(from, clock)} 5H${place(to, clock)}`} />
			<path data-kind="model" d={bars(requests(false))} />
			<path data-kind="aborted" d={bars(requests(true))} />
			<path data-kind="tool" d={bars(tools)} />
		</svg>
	);
}

/** How many model calls were open at each moment, over the axis that the lanes share. */
export function Overview({ overlap, clock }: { overlap: Overlap; clock: Clock }): ReactNode {
	const height = Math.max(overlap.peak, 1);
	const outline = overlap.steps.map(([time, open]) => `H${place(time, clock)}V${height - open}`).join("");
	const [unitMs, unit] = clock.elapsed > 300_000 ? [60_000, "min"] : [1000, "s"];
	return (
		<div
			className="overview"
			role="img"
			aria-label={`Timeline. Most model calls at once: ${formatCount(overlap.peak)}`}
		>
			<svg viewBox={`0 0 ${WIDTH} ${height}`} preserveAspectRatio="none" aria-hidden>
				<path d={`M0 ${height}${outline}H${WIDTH}`} />
			</svg>
			<div className="axis">
				{ticks(0, (0.92 * clock.elapsed) / unitMs, 3).map((tick) => (
					<span key={tick} style={{ left: `${(100 * place(tick * unitMs, clock)) / WIDTH}%` }}>
						{tick} {unit}
					</span>
				))}
			</div>
		</div>
	);
}

export function Legend(): ReactNode {
	return (
		<p className="legend" aria-hidden>
			<span data-kind="model">Model call</span>
			<span data-kind="tool">Tool</span>
			<span data-kind="aborted">Cut short</span>
			<span data-kind="waiting">Waiting</span>
		</p>
	);
}

import { formatCount } from "@fanmeter/metering/figures";
import { type ReactNode, useMemo } from "react";
import { Stamp } from "../charts/chart.js";
import type { RunActivity } from "./activity.js";
import type { Clock } from "./clock.js";
import { countOpen } from "./overlap.js";
import type { Order } from "./rows.js";
import { Legend, Overview } from "./timeline.js";

export interface TreeProps {
	activity: RunActivity;
	clock: Clock;
}

interface Props extends TreeProps {
	tools?: ReactNode;
	/** Draws a column's title. */
	heading?(order: Order, title: string): ReactNode;
	children: ReactNode;
}

/** What stands round a tree's rows: the time axis above, and the legend below. */
export function TreeFrame({ activity, clock, tools, heading = (_, title) => title, children }: Props): ReactNode {
	// These go through the whole run, and scrolling draws the frame again.
	const { peak, overview, legend } = useMemo(() => {
		const agents = [...activity.agents.values()];
		const overlap = countOpen(clock.spans(agents.flatMap(({ requests }) => requests)));
		const overview = <Overview overlap={overlap} clock={clock} />;
		return { peak: overlap.peak, overview, legend: <Legend agents={agents} clock={clock} /> };
	}, [activity, clock]);
	return (
		<div className="tree-frame">
			<div className="agents-head">
				<p className="overview-label">
					<strong>Side by side</strong>
					<span className="muted">
						{clock.isSet ? `At most ${formatCount(peak)} at once` : "The input has no clock"}
					</span>
				</p>
				{clock.isSet ? overview : <span className="overview" />}
				<span className="column-label time">{heading("time", "Time")}</span>
				<span className="column-label cost">{heading("cost", "Cost")}</span>
			</div>
			{children}
			<div className="agents-foot">
				{clock.isSet && legend}
				{tools}
				<Stamp simulated={activity.run.simulated} />
			</div>
		</div>
	);
}

import { formatCount } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import type { AgentActivity } from "./activity.js";
import { AgentCells } from "./agent-row.js";
import { TreeFrame, type TreeProps } from "./tree-frame.js";

const MOST_ROWS = 5000;

/** The tree with no script: every row is drawn and, given `detail`, unfolds to it. */
export function PaperTree({
	activity,
	clock,
	detail,
}: TreeProps & { detail?(agent: AgentActivity): ReactNode }): ReactNode {
	const agents = [...activity.agents.values()];
	return (
		<TreeFrame activity={activity} clock={clock}>
			<div className="tree paper">
				{agents.slice(0, MOST_ROWS).map((one) => (
					<details key={one.agent.id}>
						<summary className="row">
							<AgentCells activity={one} clock={clock} folds={detail !== undefined} />
						</summary>
						{detail?.(one)}
					</details>
				))}
				{agents.length > MOST_ROWS && (
					<p className="no-rows">{formatCount(agents.length - MOST_ROWS)} more agents are left out.</p>
				)}
			</div>
		</TreeFrame>
	);
}

import type { Touching } from "@fanmeter/analysis";
import { plural } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine } from "../parts/text.js";
import type { AgentActivity } from "../run/activity.js";

/** A page to share has neither the glob nor the paths. */
export function TouchingSection({ touching, agents }: { touching: Touching; agents: AgentActivity[] }): ReactNode {
	const { glob, calls } = touching;
	const labels = new Map(agents.map(({ agent, label }) => [agent.id, label]));
	const own = calls.filter(({ by }) => by === "parent").length;
	const parent =
		own > 0 ? `The parent touched them itself, in ${plural(own, "call")}.` : "The parent did not touch them.";
	return (
		<Section title={glob ? `Files that match ${inertLine(glob)}` : "The files that --touching names"}>
			<p>
				{calls.length === 0
					? "No call touched them."
					: `${parent} Subagents touched them in ${plural(calls.length - own, "call")}.`}
			</p>
			{calls.length > 0 && (
				<Table
					label="Calls that touched the files"
					columns={toColumns(["Agent", "Tool", ...(glob ? ["Files"] : [])])}
					rows={calls}
					cells={({ agent_id, name, paths }) => [
						labels.get(agent_id) ?? "",
						name,
						...(glob ? [paths.join(", ") || "(the whole folder)"] : []),
					]}
				/>
			)}
		</Section>
	);
}

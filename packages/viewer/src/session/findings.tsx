import type { Segment, TraceRun } from "@fanmeter/analysis";
import { formatCount, formatSeconds, plural } from "@fanmeter/metering/figures";
import { greatest, sum } from "d3-array";
import type { ReactNode } from "react";
import { AgentLink } from "../run/agent-link.js";
import type { TreeProps } from "../run/tree-frame.js";

const ENDINGS = { failed: "failed", cancelled: "stopped early", limit: "hit a limit" };

/** Says which runs went wrong. Many clients record no end, and that is no fault of the run's. */
export function Endings({ runs }: { runs: TraceRun[] }): ReactNode {
	const count = (status: string): number => runs.filter((run) => run.status === status).length;
	const subject = (length: number): string => (runs.length > 1 ? `${formatCount(length)} of the runs` : "The run");
	const troubles = Object.entries(ENDINGS).flatMap(([status, words]) =>
		count(status) > 0 ? `${subject(count(status))} ${words}.` : [],
	);
	const open = count("unknown") + count("running");
	return (
		<>
			{troubles.length > 0 && <p className="callout caution">{troubles.join(" ")}</p>}
			{open > 0 && (
				<p className="note">The input does not record how {runs.length > 1 ? plural(open, "run") : "the run"} ended.</p>
			)}
		</>
	);
}

/** Names the subagent that the end of the run waited for longest. */
export function HeldUp({ runs }: { runs: TreeProps[] }): ReactNode {
	const agents = runs.flatMap(({ activity, clock }) =>
		[...activity.agents.values()].map((one) => {
			const on = (kind: Segment["kind"]): number => clock.seconds(one.critical.filter((step) => step.kind === kind));
			return { one, model: on("model"), tool: on("tool"), wait: on("wait") };
		}),
	);
	const total = (kind: Segment["kind"]): number => sum(agents, (agent) => agent[kind]);
	if (total("model") + total("tool") === 0) return null;
	const subagents = agents.filter(({ one }) => one.agent.parent_id !== null);
	const longest = greatest(subagents, ({ model, tool, wait }) => model + tool + wait);
	const held = longest ? longest.model + longest.tool + longest.wait : 0;
	return (
		<p className="lead">
			{longest && held > 0 && (
				<>
					The subagent that held the run up longest, for {formatSeconds(held)}, was{" "}
					<strong>
						<AgentLink activity={longest.one} />
					</strong>
					<br />
				</>
			)}
			The critical path has {formatSeconds(total("model"))} of model calls, {formatSeconds(total("tool"))} of tools and{" "}
			{formatSeconds(total("wait"))} of waiting.
		</p>
	);
}

import type { Segment, TraceRun } from "@fanmeter/analysis";
import { formatCount, formatSeconds, plural } from "@fanmeter/metering/figures";
import { greatest, sum } from "d3-array";
import type { ReactNode } from "react";
import type { AgentActivity } from "../run/activity.js";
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

/** Names the subagent that the end of the run waited for longest, counting what it waited for in turn. */
export function HeldUp({ runs }: { runs: TreeProps[] }): ReactNode {
	const total = (kind: Segment["kind"]): number =>
		sum(runs, ({ activity, clock }) =>
			sum(activity.agents.values(), ({ critical }) => clock.seconds(critical.filter((step) => step.kind === kind))),
		);
	if (total("model") + total("tool") === 0) return null;
	const longest = greatest(runs.flatMap(listHolders), ({ seconds }) => seconds);
	const below = greatest(longest?.below ?? [], ({ seconds }) => seconds);
	return (
		<p className="lead">
			{longest && longest.seconds > 0 && (
				<>
					The subagent that held the run up longest, for {formatSeconds(longest.seconds)}, was{" "}
					<strong>
						<AgentLink activity={longest.activity} />
					</strong>
					<br />
					{below && below.seconds > longest.seconds / 2 && (
						<>
							For {formatSeconds(below.seconds)} of that, it waited for <AgentLink activity={below.activity} />
							<br />
						</>
					)}
				</>
			)}
			The critical path has {formatSeconds(total("model"))} of model calls, {formatSeconds(total("tool"))} of tools and{" "}
			{formatSeconds(total("wait"))} of waiting.
		</p>
	);
}

/** A subagent, with the time that it and those below it spent on the critical path. */
interface Holder {
	activity: AgentActivity;
	seconds: number;
	below: Holder[];
}

/** The main thread's subagents. A compaction is the client's own work, and none of them. */
function listHolders({ activity: { run, agents }, clock }: TreeProps): Holder[] {
	const measure = (id: string): Holder[] => {
		const activity = agents.get(id);
		if (!activity || activity.agent.origin === "upkeep") return [];
		const below = activity.agent.child_ids.flatMap(measure);
		return [{ activity, below, seconds: clock.seconds(activity.critical) + sum(below, ({ seconds }) => seconds) }];
	};
	return measure(run.root_id ?? "")[0]?.below ?? [];
}

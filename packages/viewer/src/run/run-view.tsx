import type { Trace, TraceAgent } from "@fanmeter/analysis";
import { type ReactNode, useMemo, useState } from "react";
import { sortByAgent } from "./activity.js";
import { AgentDetail } from "./agent-detail.js";
import { AgentTree } from "./agent-tree.js";
import { Clock } from "./clock.js";
import { RunFigures } from "./run-figures.js";
import type { Judgement } from "./verdict.js";

export interface RunViewProps {
	/** Of one run, or of as much of it as has happened. */
	trace: Trace;
	/** The time, for a run that is still going. Pass a new one to move its bars along. */
	now?: number;
	/** Stands under the cost, such as its cap. */
	costNote?: ReactNode;
	delegations?: Judgement[];
	/** An agent to select and a filter for the tree. A new object applies again. */
	focus?: { agentId?: string; filter?: string };
	/** Draws what an agent wrote, as Markdown perhaps. By default it is plain text. */
	renderText?(text: string): ReactNode;
	/** Draws what can be done to the selected agent, such as stopping it. */
	renderActions?(agent: TraceAgent): ReactNode;
}

/** A run's figures, its tree and timeline, and the selected agent. */
export function RunView({
	trace,
	now,
	costNote,
	delegations,
	focus,
	renderText,
	renderActions,
}: RunViewProps): ReactNode {
	const [activity] = useMemo(() => sortByAgent(trace, delegations), [trace, delegations]);
	const time = activity?.run.status === "running" ? now : undefined;
	const clock = useMemo(() => activity && new Clock(activity, time), [activity, time]);
	const [choice, choose] = useState({ focus, id: focus?.agentId, times: 0 });
	if (choice.focus !== focus) choose({ focus, id: focus?.agentId ?? choice.id, times: choice.times + 1 });
	if (!activity || !clock) return null;
	const selected = activity.agents.get(choice.id ?? "") ?? activity.agents.get(activity.run.root_id ?? "");
	return (
		<div className="run-view">
			<RunFigures runs={[{ activity, clock }]} total={trace.total} costNote={costNote} />
			{selected && (
				<>
					<AgentTree
						key={choice.times}
						activity={activity}
						clock={clock}
						now={now}
						filter={focus?.filter}
						selectedId={selected.agent.id}
						onSelect={(id) => choose({ ...choice, id })}
					/>
					{/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
					<section key={`agent ${selected.agent.id}`} className="agent-detail" aria-label="Selected agent" tabIndex={0}>
						<h3 dir="auto">{selected.title}</h3>
						{renderActions?.(selected.agent)}
						<AgentDetail
							activity={selected}
							clock={clock}
							now={now}
							renderText={renderText}
							brief={selected.agent.parent_id === null}
						/>
					</section>
				</>
			)}
		</div>
	);
}

import type { Trace } from "@fanmeter/analysis";
import { StatusIcon } from "@fanmeter/viewer";
import type { ReactNode } from "react";
import { StopButton } from "./run-buttons.js";

interface Props {
	runId: string;
	trace: Trace;
	onInspect(agentId: string): void;
}

/** Why a turn that seems to have answered is still running. */
export function BackgroundTasks({ runId, trace, onInspect }: Props): ReactNode {
	const working = trace.agents.filter(({ background, status }) => background && status === "running");
	if (working.length === 0) return null;
	return (
		<ul className="background-tasks" aria-label="Tasks in the background">
			{working.map(({ id, goal }) => (
				<li key={id}>
					<StatusIcon status="running" />
					<button type="button" className="clip" onClick={() => onInspect(id)}>
						<span className="muted">In the background:</span> <bdi>{goal}</bdi>
					</button>
					<StopButton runId={runId} agentId={id} label="Stop task" />
				</li>
			))}
		</ul>
	);
}

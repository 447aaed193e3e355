import type { TraceCall } from "@fanmeter/analysis";
import { formatSeconds, plural } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Excerpt } from "../parts/fold.js";
import { useOnPaper } from "../parts/paper.js";
import { StatusIcon } from "../parts/status.js";
import type { AgentProps } from "./agent-row.js";

const MOST_CHARACTERS = { screen: 20_000, paper: 1000 };

export interface CallProps extends AgentProps {
	call: TraceCall;
}

export function CallStatus({ call, activity: { agent, approvals }, clock }: CallProps): ReactNode {
	const running = agent.status === "running";
	const status = call.output === null ? (running ? "running" : "unknown") : call.is_error ? "failed" : "completed";
	const seconds = clock.duration(call);
	const dropped = call.not_started && `${plural(call.not_started, "task")} never started`;
	const isDenied = approvals.some(({ tool_call_id, approved }) => tool_call_id === call.id && approved === false);
	const halt = call.interrupted ? "Interrupted, and may have taken effect" : isDenied && "Denied";
	return (
		<span className="status">
			<StatusIcon status={dropped || call.interrupted ? "limit" : isDenied ? "cancelled" : status} />
			{[halt || (call.is_error && "Failed"), dropped, seconds !== null && formatSeconds(seconds)]
				.filter(Boolean)
				.join(", ")}
		</span>
	);
}

export function CallText({ call, activity: { agent } }: CallProps): ReactNode {
	const most = MOST_CHARACTERS[useOnPaper() ? "paper" : "screen"];
	return (
		<>
			<p className="caption">Input</p>
			<Excerpt text={JSON.stringify(call.input ?? null, null, 2)} most={most} />
			<p className="caption">Output</p>
			<Excerpt text={call.output ?? (agent.status === "running" ? "None yet" : "None was recorded")} most={most} />
		</>
	);
}

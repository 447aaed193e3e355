import type { ToolCallNode } from "@fanmeter/events";
import { formatSeconds, plural } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Excerpt, Fold } from "../parts/fold.js";
import { usePaged } from "../parts/paged.js";
import { useOnPaper } from "../parts/paper.js";
import { StatusIcon } from "../parts/status.js";
import { firstLine, inertLine } from "../parts/text.js";
import type { AgentProps } from "./agent-row.js";

const MOST_CHARACTERS = { screen: 20_000, paper: 1000 };

/** A page to share has no call's input, and then no call is listed. */
export function ToolCalls({ activity: { agent, toolCalls, approvals }, clock }: AgentProps): ReactNode {
	const { shown, rest } = usePaged(
		toolCalls.filter(({ input }) => input !== undefined),
		"tool calls",
	);
	const most = MOST_CHARACTERS[useOnPaper() ? "paper" : "screen"];
	const running = agent.status === "running";
	const summarise = (call: ToolCallNode): ReactNode => {
		const status = call.output === null ? (running ? "running" : "unknown") : call.is_error ? "failed" : "completed";
		const seconds = clock.duration(call);
		const isDenied = approvals.some(({ tool_call_id, approved }) => tool_call_id === call.id && approved === false);
		const halt = call.interrupted ? "Interrupted, and may have taken effect" : isDenied && "Denied";
		const dropped = call.not_started && `${plural(call.not_started, "task")} never started`;
		return (
			<>
				<code className="clip">{inertLine(call.name)}</code>
				<span className="muted clip subject">{firstLine(call.command ?? call.paths?.join(" ") ?? "")}</span>
				<span className="status">
					<StatusIcon status={dropped || call.interrupted ? "limit" : isDenied ? "cancelled" : status} />
					{[halt || (call.is_error && "Failed"), dropped, seconds !== null && formatSeconds(seconds)]
						.filter(Boolean)
						.join(", ")}
				</span>
			</>
		);
	};
	return (
		<>
			{shown.map((call) => (
				<Fold key={call.id} name={call.id} summary={summarise(call)}>
					{() => (
						<>
							<p className="caption">Input</p>
							<Excerpt text={JSON.stringify(call.input, null, 2)} most={most} />
							<p className="caption">Output</p>
							<Excerpt text={call.output ?? (running ? "None yet" : "None was recorded")} most={most} />
						</>
					)}
				</Fold>
			))}
			{rest}
		</>
	);
}

import type { TraceAgent } from "@fanmeter/analysis";
import type { ToolCallNode } from "@fanmeter/events";
import type { SessionAnswer } from "@fanmeter/viewer/app";

const TITLE_CHARACTERS = 400;

/** As much of a session as one page draws: all its steps without their text, or one agent's steps with all of theirs. */
export function outline({ trace, ...rest }: SessionAnswer, agentId: string | null): SessionAnswer {
	const isOwn = ({ agent_id }: { agent_id: string }): boolean => agent_id === agentId;
	const steps =
		agentId === null
			? { tool_calls: trace.tool_calls.map(withoutInput) }
			: { tool_calls: trace.tool_calls.filter(isOwn), requests: trace.requests.filter(isOwn), critical_path: [] };
	return {
		trace: {
			...trace,
			...steps,
			runs: trace.runs.map((run) => ({ ...run, prompt: null, reply: null })),
			agents: trace.agents.map((agent) => (agent.id === agentId ? agent : withoutText(agent))),
			reply: null,
		},
		...rest,
	};
}

function withoutText(agent: TraceAgent): TraceAgent {
	return { ...agent, goal: agent.goal.trimStart().slice(0, TITLE_CHARACTERS), context: null, summary: null, text: "" };
}

function withoutInput(call: ToolCallNode): ToolCallNode {
	return { ...call, input: undefined, paths: undefined, command: undefined, output: call.output && "" };
}

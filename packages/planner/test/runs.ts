import { foldEvents, NO_USAGE } from "@fanmeter/events";

let requests = 0;

/**
 * A run whose root spawns these agents. Each turn is `{write, read, output, calls: [[tool, input, result]]}`,
 * and takes a second. At Opus prices a token costs $6.25 a million to write, $0.50 to read and $25 to output.
 */
export function runOf(agents, started = {}) {
	const events = [
		{ type: "run.started", agent_id: "main", simulated: false, ...started },
		{ type: "agent.spawned", agent_id: "main", parent_id: null, depth: 0, agent_type: "main", tool_call_id: null },
		...agents.flatMap((agent, index) => agentEvents(`a${index}`, agent)),
	];
	return foldEvents(events.map((event, index) => ({ run_id: "run", time: 0, goal: "", ...event, seq: index + 1 })));
}

function agentEvents(agent_id, { type = "worker", model = "claude-opus-4-8", parent = "main", at = 0, turns }) {
	const turnEvents = ({ write = 0, read = 0, output = 0, calls = [], id = `r${requests++}` }, turn) => {
		const usage = { ...NO_USAGE, cache_write_5m_tokens: write, cache_read_tokens: read, output_tokens: output };
		const record = {
			request_id: id,
			time: at + 1000 * (turn + 1),
			agent_id,
			model,
			speed: "standard",
			usage,
			exact: true,
		};
		return [
			{ type: "request.finished", request_id: id, record, content: [], time: at + 1000 * (turn + 1) },
			...calls.flatMap(([name, input, result = "ok", is_error = false], call) => [
				{ type: "tool.called", request_id: id, tool_call_id: `${id}-${call}`, name, input },
				{ type: "tool.finished", tool_call_id: `${id}-${call}`, output: result, is_error },
			]),
		];
	};
	return [
		{ type: "agent.spawned", parent_id: parent, depth: 1, agent_type: type, tool_call_id: agent_id, time: at },
		...turns.flatMap(turnEvents),
		{ type: "agent.finished", status: "completed", time: at + 1000 * turns.length },
	].map((event) => ({ agent_id, ...event }));
}

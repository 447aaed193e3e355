import { traceRun } from "@fanmeter/analysis";
import { foldEvents } from "@fanmeter/events";

const DEFAULTS = {
	"run.started": { source: "engine", model: null, prompt: null, simulated: false },
	"agent.spawned": { parent_id: null, depth: 0, agent_type: "main", tool_call_id: null, goal: "" },
};

/** The trace of some events, each of which may leave out what does not matter. */
export function traceEvents(...events) {
	const whole = events.map((event, index) => ({
		seq: index + 1,
		time: 0,
		run_id: "run",
		agent_id: "a",
		...DEFAULTS[event.type],
		...event,
	}));
	return traceRun(foldEvents(whole));
}

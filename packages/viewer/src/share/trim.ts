import type { Trace } from "@fanmeter/analysis";
import { caption } from "@fanmeter/events";

/** A page draws no more runs than this. */
export const MOST_RUNS = 20;

/** What a page needs of the run with this number, so that a whole history's steps and text need not be held. */
export function trimForPage(trace: Trace, number: number): Trace {
	return number <= MOST_RUNS ? trace : withoutText({ ...trace, requests: [], tool_calls: [], critical_path: [] });
}

/** A trace with no text but captions, paths and commands. */
export function withoutText(trace: Trace): Trace {
	return {
		...trace,
		runs: trace.runs.map((run) => ({ ...run, prompt: null, reply: null })),
		agents: trace.agents.map((agent) => ({
			...agent,
			goal: caption(agent.goal),
			context: null,
			summary: null,
			text: "",
		})),
		tool_calls: trace.tool_calls.map((call) => ({
			...call,
			input: undefined,
			command: call.command && caption(call.command),
			output: call.output && "",
		})),
		delegations: trace.delegations?.map((one) => ({ ...one, shape: null })),
		reply: null,
	};
}

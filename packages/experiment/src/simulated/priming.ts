import type { Reply, SimRequest } from "@fanmeter/simulator";
import { PRIMING } from "../priming.js";
import { spawnCalls } from "./spawning.js";

/** Starts the one idle subagent that a priming run asks for. Undefined for any other request, and once it is started. */
export function prime(request: SimRequest): Reply | undefined {
	if (!request.prompt.includes(PRIMING.withSubagent)) return undefined;
	const agentType = /Use subagents of the type "(.+?)"/.exec(request.prompt)?.[1];
	const toolCalls = spawnCalls(
		{ task: PRIMING.alone, behaviour: "packed", spawnForm: undefined, agentType, units: [], delegated: false },
		request,
	);
	return toolCalls.length > 0 ? { toolCalls } : undefined;
}

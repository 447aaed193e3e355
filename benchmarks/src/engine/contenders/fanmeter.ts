import { runAgent } from "@fanmeter/delegation";
import { CALLS_AT_ONCE, type Contender, instantModel, listGoals, ROOT_PROMPT } from "../workload.js";

export const contender: Contender = async (workload) => {
	const limits = { maxAgents: workload.children + 1, maxConcurrentCalls: CALLS_AT_ONCE, maxDepth: 1, maxUsd: 100 };
	const model = instantModel(workload.chunks, [{ tasks: listGoals(workload.children).map((goal) => ({ goal })) }]);
	const replies: string[] = [];
	for await (const event of runAgent({ model, prompt: ROOT_PROMPT, limits })) {
		if (event.type === "agent.finished" && event.agent_id !== "main") replies.push(event.summary);
	}
	return replies;
};

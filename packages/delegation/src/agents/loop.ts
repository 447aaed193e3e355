import { callModel } from "../calls/call-model.js";
import { DELEGATE_TASK } from "../delegate/input.js";
import type { Halt } from "../run/stop.js";
import { messageOf } from "../setup/error.js";
import type { RunResult } from "../setup/options.js";
import { runTools } from "../tools/run-tools.js";
import type { ToolResult } from "../tools/tool.js";
import type { Agent } from "./agent.js";
import { checkOutput, outputRequest } from "./output-schema.js";
import type { Reply } from "./reply.js";

export interface Job {
	goal: string;
	context?: string;
	outputSchema?: object;
}

export interface Outcome {
	status: RunResult["status"];
	/** The answer or, without one, the last thing the agent said. */
	text: string;
	error?: string;
	/** Its children's results, when a limit kept it from reading them. They were paid for, so they are passed up. */
	unread?: string;
	/** Set when the job ended in a reply, after which the agent can take another job. */
	reply?: Reply;
}

/** Takes an agent through one job. Never rejects, so that one agent's failure is only ever a result. */
export async function work(agent: Agent, job: Job, sharedContext?: string): Promise<Outcome> {
	try {
		agent.conversation.addUser([job.context, outputRequest(job.outputSchema), job.goal], sharedContext);
		return await converse(agent, job);
	} catch (error) {
		return { status: "failed", text: "", error: messageOf(error) };
	}
}

async function converse(agent: Agent, { outputSchema }: Job): Promise<Outcome> {
	const { conversation, run } = agent;
	const { maxTurns } = run.settings.limits;
	const outOfTurns = `The agent reached its limit of ${maxTurns} turns (maxTurns).`;
	let text = "";
	let unread = "";
	let mayRetry = true;
	for (let turn = 1; ; turn++) {
		const reply: Reply | Halt = agent.replay() ?? (await callModel(agent, turn > 1 && turn >= maxTurns));
		if ("error" in reply) return reply.status === "limit" ? { ...reply, text, unread } : { ...reply, text };
		unread = "";
		conversation.addReply(reply);
		text = reply.text || text;
		const isLast = turn >= maxTurns;
		if (reply.calls.length > 0) {
			const results = await runTools(agent, reply, isLast ? `Not run. ${outOfTurns}` : undefined);
			conversation.addResults(reply.calls, results);
			unread = delegated(reply, results);
			if (isLast) return { status: "limit", text, error: outOfTurns, reply };
			continue;
		}
		const halt = haltIn(reply);
		if (halt) return { ...halt, text, reply };
		if (!outputSchema) return { status: "completed", text: reply.text, reply };
		const { json, problem } = checkOutput(reply.text, outputSchema);
		if (json !== undefined) return { status: "completed", text: json, reply };
		const error = `The answer does not match output_schema: ${problem}`;
		if (!mayRetry || isLast) return { status: "failed", text, error, reply };
		mayRetry = false;
		conversation.addUser([`${error}\nAnswer again, with only the JSON.`]);
	}
}

function delegated({ calls }: Reply, results: ToolResult[]): string {
	return results
		.filter(({ isError }, index) => !isError && calls[index]?.name === DELEGATE_TASK)
		.map(({ output }) => output)
		.join("\n");
}

function haltIn({ stopReason }: Reply): Halt | undefined {
	if (stopReason === "length") return { status: "limit", error: "The answer was cut at its limit of output tokens." };
	if (stopReason === "content-filter")
		return { status: "failed", error: "The model or its provider refused to answer." };
	return undefined;
}

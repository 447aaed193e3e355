import { ToolLoopAgent, tool } from "ai";
import * as z from "zod";
import { type Contender, eachChild, INSTRUCTIONS, instantModel, listGoals, ROOT_PROMPT } from "../workload.js";

function makeChild(chunks: string[]): (prompt: string) => Promise<string> {
	const agent = new ToolLoopAgent({ model: instantModel(chunks), instructions: INSTRUCTIONS });
	return async (prompt) => {
		let reply = "";
		for await (const text of (await agent.stream({ prompt })).textStream) reply += text;
		return reply;
	};
}

export const contender: Contender = async ({ children, chunks }) => {
	const ask = makeChild(chunks);
	const delegate_task = tool({ inputSchema: z.object({ goal: z.string() }), execute: ({ goal }) => ask(goal) });
	const calls = listGoals(children).map((goal) => ({ goal }));
	const parent = new ToolLoopAgent({ model: instantModel(chunks, calls), tools: { delegate_task } });
	const replies: string[] = [];
	for await (const part of (await parent.stream({ prompt: ROOT_PROMPT })).fullStream) {
		if (part.type === "tool-result") replies.push(String(part.output));
	}
	return replies;
};

export const alone: Contender = ({ children, chunks }) => eachChild(children, makeChild(chunks));

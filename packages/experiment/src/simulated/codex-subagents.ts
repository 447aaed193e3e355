import type { SimRequest, ToolResult } from "@fanmeter/simulator";

const ANSWER = /^Message Type: FINAL_ANSWER\n.*?Payload:\s*/s;

export interface Subagents {
	answers: string[];
	refused: ToolResult[];
	/** What `wait_agent` needs besides its timeout. Undefined when no answer is due. */
	awaited: { targets?: string[] } | undefined;
}

/**
 * Codex has two sets of tools for subagents, and chooses by the model. With the newer, an agent has a name and answers in a
 * message. With the older, it has an id, and its answer is the result of waiting for that id.
 */
export function followSubagents({ messages, toolResults }: SimRequest): Subagents {
	const spawns = toolResults.filter(({ name }) => name === "spawn_agent");
	const refused = spawns.filter(({ text }) => !/"(task_name|agent_id)"/.test(text));
	const ids = spawns.flatMap(({ text }) => /"agent_id":"(.+?)"/.exec(text)?.[1] ?? []);
	if (ids.length === 0) {
		const answers = messages.flatMap(({ role, text }) =>
			role !== "assistant" && ANSWER.test(text) ? text.replace(ANSWER, "") : [],
		);
		return { answers, refused, awaited: answers.length < spawns.length - refused.length ? {} : undefined };
	}
	const waits = toolResults.filter(({ name }) => name === "wait_agent").map(({ text }) => JSON.parse(text).status);
	const ended: Record<string, { completed?: string }> = Object.assign({}, ...waits);
	const targets = ids.filter((id) => !(id in ended));
	const answers = ids.map((id) => ended[id]?.completed ?? "");
	return { answers, refused, awaited: targets.length > 0 ? { targets } : undefined };
}

export function spawnInput({ tools }: SimRequest, message: string | undefined, at: number): object {
	const takesName = JSON.stringify(tools.find(({ name }) => name === "spawn_agent")?.inputSchema)?.includes(
		"task_name",
	);
	return takesName ? { task_name: `part_${at + 1}`, message, fork_turns: "none" } : { message };
}

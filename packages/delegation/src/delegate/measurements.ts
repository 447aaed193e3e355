import type { Conversation } from "../agents/conversation.js";
import type { ToolCall } from "../agents/reply.js";
import { estimateTokens } from "../calls/tokens.js";
import type { Profile } from "../setup/profile.js";
import type { ToolResult } from "../tools/tool.js";

interface Worker {
	id: string;
	profile: Profile;
	conversation: Conversation;
	callMs: number;
	replies: number;
}

/** The mean over the tasks that agents of one type have answered. */
export interface Measured {
	tasks: number;
	seconds: number;
	calls: number;
	/** What a task adds to its agent's conversation. */
	tokens: number;
	/** What a fresh agent reads that a sibling has read already, and a packed one would remember. */
	repeatedTokens: number;
}

interface Totals extends Measured {
	/** Who first made each tool call. */
	firstCaller: Map<string, string>;
	callers: Set<string>;
}

/** What `pack: "auto"` learns from a run's own children. */
export class Measurements {
	readonly #byType = new Map<string, Totals>();

	/** Gives a function to call when the task is answered. */
	beginTask(agent: Worker, context = ""): () => void {
		const { callMs, replies, conversation, profile } = agent;
		const shared = replies === 0 ? estimateTokens(Buffer.byteLength(context + (profile.context ?? ""))) : 0;
		const before = conversation.estimate + shared;
		return () => {
			const totals = this.#totals(agent);
			totals.tasks++;
			totals.seconds += (agent.callMs - callMs) / 1000;
			totals.calls += agent.replies - replies;
			totals.tokens += Math.max(0, conversation.estimate - before);
		};
	}

	noteCall(agent: Worker, { name, input }: ToolCall, { output, isError }: ToolResult): void {
		if (agent.profile.depth === 0 || isError) return;
		const totals = this.#totals(agent);
		const key = name + JSON.stringify(input);
		const first = totals.firstCaller.get(key);
		totals.callers.add(agent.id);
		if (first === undefined) totals.firstCaller.set(key, agent.id);
		else if (first !== agent.id) totals.repeatedTokens += estimateTokens(Buffer.byteLength(output));
	}

	mean(type: string): Measured | undefined {
		const totals = this.#byType.get(type);
		if (!totals?.tasks) return undefined;
		const { tasks, seconds, calls, tokens, repeatedTokens, callers } = totals;
		const repeated = repeatedTokens / Math.max(1, callers.size - 1);
		const own = Math.max(0, tokens - repeated * callers.size) / tasks;
		return { tasks, seconds: seconds / tasks, calls: calls / tasks, tokens: own, repeatedTokens: repeated };
	}

	#totals({ profile: { type } }: Worker): Totals {
		const empty = { tasks: 0, seconds: 0, calls: 0, tokens: 0, repeatedTokens: 0 };
		const totals = this.#byType.get(type) ?? { ...empty, firstCaller: new Map(), callers: new Set() };
		this.#byType.set(type, totals);
		return totals;
	}
}

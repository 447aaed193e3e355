import type { LanguageModelV3, LanguageModelV3StreamPart } from "@ai-sdk/provider";

export const CALLS_AT_ONCE = 8;
export const INSTRUCTIONS = "You are a subagent. Do the task you are given.";
export const ROOT_PROMPT = "Fan out.";

interface Workload {
	children: number;
	/** The pieces in which each child's reply streams. */
	chunks: string[];
}

/** Runs every child to its end, and gives their replies. */
export type Contender = (workload: Workload) => Promise<string[]>;

export interface Sample {
	cpuMsPerChild: number;
	peakMb: number;
}

/** Answers at once. Given the root's prompt, it makes one `delegate_task` call with each of `inputs`. */
export function instantModel(chunks: string[], inputs: object[] = []): LanguageModelV3 {
	const reply: LanguageModelV3StreamPart[] = [
		{ type: "text-start", id: "0" },
		...chunks.map((delta) => ({ type: "text-delta" as const, id: "0", delta })),
		{ type: "text-end", id: "0" },
	];
	const delegation = inputs.map(
		(input, index): LanguageModelV3StreamPart => ({
			type: "tool-call",
			toolCallId: `call_${index}`,
			toolName: "delegate_task",
			input: JSON.stringify(input),
		}),
	);
	const finish: LanguageModelV3StreamPart = {
		type: "finish",
		finishReason: { unified: "stop", raw: undefined },
		usage: {
			inputTokens: { total: 100, noCache: 100, cacheRead: 0, cacheWrite: 0 },
			outputTokens: { total: 20, text: 20, reasoning: 0 },
		},
	};
	return {
		specificationVersion: "v3",
		provider: "instant",
		modelId: "claude-haiku-4-5",
		supportedUrls: {},
		doGenerate: () => Promise.reject(new Error("The benchmark only streams.")),
		async doStream({ prompt }) {
			const last = prompt.at(-1)?.content[0];
			const isRoot = typeof last === "object" && last.type === "text" && last.text === ROOT_PROMPT;
			const parts = [{ type: "stream-start" as const, warnings: [] }, ...(isRoot ? delegation : reply), finish];
			const stream = new ReadableStream<LanguageModelV3StreamPart>({
				start(controller) {
					for (const part of parts) controller.enqueue(part);
					controller.close();
				},
			});
			return { stream };
		},
	};
}

export function listGoals(children: number): string[] {
	return Array.from({ length: children }, (_, index) => `Task ${index}`);
}

/** Runs children with no parent, queue or budget to pay for. */
export async function eachChild(children: number, work: (goal: string) => Promise<string>): Promise<string[]> {
	const replies: string[] = [];
	let next = 0;
	const worker = async (): Promise<void> => {
		while (next < children) replies.push(await work(`Task ${next++}`));
	};
	await Promise.all(Array.from({ length: CALLS_AT_ONCE }, worker));
	return replies;
}

import { Agent, type Model, type protocol, Runner, setTracingDisabled } from "@openai/agents";
import { CALLS_AT_ONCE, type Contender, eachChild, INSTRUCTIONS, listGoals, ROOT_PROMPT } from "../workload.js";

setTracingDisabled(true);

const runner = new Runner({ tracingDisabled: true });

/** The same replies through this SDK's own model interface, so that it pays for no adapter. */
function nativeModel(chunks: string[], goals: string[] = []): Model {
	const content = [{ type: "output_text" as const, text: chunks.join("") }];
	const answer: protocol.OutputModelItem[] = [{ type: "message", role: "assistant", status: "completed", content }];
	const calls = goals.map(
		(input, index): protocol.OutputModelItem => ({
			type: "function_call",
			callId: `call_${index}`,
			name: "delegate_task",
			arguments: JSON.stringify({ input }),
		}),
	);
	return {
		getResponse: () => Promise.reject(new Error("The benchmark only streams.")),
		async *getStreamedResponse({ input }) {
			const delegates = calls.length > 0 && input.length === 1;
			yield { type: "response_started" };
			if (!delegates) for (const delta of chunks) yield { type: "output_text_delta", delta };
			const usage = { inputTokens: 100, outputTokens: 20, totalTokens: 120 };
			yield { type: "response_done", response: { id: "0", usage, output: delegates ? calls : answer } };
		},
	};
}

const makeChild = (chunks: string[]): Agent =>
	new Agent({ name: "child", instructions: INSTRUCTIONS, model: nativeModel(chunks) });

export const contender: Contender = async ({ children, chunks }) => {
	// Listening is what makes a child stream.
	const tool = makeChild(chunks).asTool({
		toolName: "delegate_task",
		toolDescription: "Delegates",
		onStream: () => {},
	});
	const parent = new Agent({ name: "parent", model: nativeModel(chunks, listGoals(children)), tools: [tool] });
	const result = await runner.run(parent, ROOT_PROMPT, {
		stream: true,
		toolExecution: { maxFunctionToolConcurrency: CALLS_AT_ONCE },
	});
	for await (const _ of result);
	return result.newItems.flatMap((item) => (item.type === "tool_call_output_item" ? [String(item.output)] : []));
};

export const alone: Contender = ({ children, chunks }) => {
	const child = makeChild(chunks);
	return eachChild(children, async (goal) => {
		const result = await runner.run(child, goal, { stream: true });
		for await (const _ of result);
		return result.finalOutput ?? "";
	});
};

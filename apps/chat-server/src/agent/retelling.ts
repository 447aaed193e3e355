import type { RunOptions } from "@fanmeter/delegation";
import { formatCount } from "@fanmeter/metering/figures";
import type { Step } from "../turn/work.js";

export type ModelMessage = NonNullable<RunOptions["messages"]>[number];

/** An earlier turn, as a later one's model is told it. */
export interface Retelling {
	turn: number;
	prompt: string;
	steps: Step[];
	written: string;
	/** Says how it ended, unless that was with an answer. It is never cut. */
	ending: string;
}

const listTexts = ({ prompt, steps, written }: Retelling): string[] => [
	prompt,
	written,
	...steps.flatMap(({ input, output }) => [JSON.stringify(input ?? {}), output]),
];

export const countChars = (told: Retelling): number => listTexts(told).reduce((sum, text) => sum + text.length, 0);

/** Its texts share the room evenly, so the short ones stay whole and each long one keeps its start. */
export function cutToFit(told: Retelling, room: number): Retelling {
	const sizes = listTexts(told).map(({ length }) => length);
	let [share, left] = [Infinity, room];
	for (const [index, size] of sizes.sort((a, b) => a - b).entries()) {
		share = Math.floor(left / (sizes.length - index));
		if (size > share) break;
		left -= size;
	}
	const cut = (text: string): string => {
		if (text.length <= share) return text;
		const start = text.slice(0, share).replace(/\p{Cs}$/u, "");
		return `${start}\n[${formatCount(text.length - start.length)} more characters are left out here.]`;
	};
	const steps = told.steps.map((step) => {
		const input = JSON.stringify(step.input ?? {});
		return { ...step, input: input.length > share ? { cut: cut(input) } : step.input, output: cut(step.output) };
	});
	return { ...told, prompt: cut(told.prompt), written: cut(told.written), steps };
}

/** What a tool gave goes back as a tool's result, so that it never speaks with the user's voice or the model's own. */
export function toMessages({ turn, prompt, steps, written, ending }: Retelling): ModelMessage[] {
	const calls = steps.flatMap(({ name: toolName, input, output: value, isError }, index): ModelMessage[] => {
		const call = { toolCallId: `turn${turn}call${index + 1}`, toolName };
		return [
			{ role: "assistant", content: [{ type: "tool-call", ...call, input: isObject(input) ? input : {} }] },
			{
				role: "tool",
				content: [{ type: "tool-result", ...call, output: { type: isError ? "error-text" : "text", value } }],
			},
		];
	});
	const reply = [written, ending].filter(Boolean).join("\n\n");
	return [{ role: "user", content: prompt }, ...calls, { role: "assistant", content: reply }];
}

const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);

/** Of a run's messages after a compaction, those that stand for all that came before its prompt. */
export function takeBeforePrompt(messages: ModelMessage[], prompt: string): ModelMessage[] | undefined {
	const at = messages.findLastIndex(({ role, content }) => {
		const last = content.at(-1);
		return role === "user" && typeof last === "object" && "text" in last && last.text === prompt;
	});
	const asking = messages[at];
	if (asking?.role !== "user") return undefined;
	// A summary that replaced the prompt's own message stands in front of the prompt.
	const summary = asking.content.slice(0, -1);
	return [...messages.slice(0, at), ...(summary.length > 0 ? [{ ...asking, content: summary }] : [])];
}

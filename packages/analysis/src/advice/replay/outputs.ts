import { countReplyBytes, type TokenSize } from "../../causes/token-size.js";
import type { Span } from "../../causes/types.js";
import type { Step } from "./steps.js";

/** A reply's tokens may be this many times what its bytes suggest. */
const MOST_OF_ESTIMATE = 1.5;

/** Some clients log a request before its reply has ended. What it really wrote stands in the next prompt. */
export function estimateOutputs(steps: Step[], spans: Span[], tokenSize: TokenSize): void {
	const [replies, unexplained] = [new Int32Array(steps.length), new Int32Array(steps.length)];
	for (const { cause, first, tokens } of spans) {
		const sums = cause === "reply" ? replies : cause === "other" ? unexplained : null;
		if (sums && first > 0) sums[first - 1] = (sums[first - 1] as number) + tokens;
	}
	steps.forEach((step, index) => {
		const { exact, text_bytes, thinking_bytes = 0 } = step.record;
		if (exact) return;
		const next = steps[index + 1];
		if (next && !next.restarts && next.prompt > 0) {
			step.output = Math.max(step.output, replies[index] as number);
			const most = step.output * MOST_OF_ESTIMATE + (unexplained[index] as number);
			step.mostOutput = Math.max(step.output, Math.min(most, next.prompt - step.prompt));
			return;
		}
		const bytes = countReplyBytes(text_bytes, next) + thinking_bytes;
		step.output = Math.max(step.output, Math.round(bytes / tokenSize(step)));
		step.mostOutput = text_bytes === undefined || thinking_bytes > 0 ? Infinity : step.output * MOST_OF_ESTIMATE;
	});
}

/** What the part of a reply that was not logged cost. */
export function unloggedUsd({ output, record, rates }: Step): number {
	return ((output - record.usage.output_tokens) * (rates?.output ?? 0)) / 1e6;
}

import type { Step } from "../advice/replay/steps.js";
import { total } from "../advice/sums.js";

/** The published corpus's 40 KB files came to 11,639 tokens each. */
export const USUAL_BYTES_PER_TOKEN = 3.5;
/** A growth this large is mostly text, so it shows how many bytes make a token. */
const SAMPLE_BYTES = 2000;

/** How many bytes make a token on a request's model. */
export type TokenSize = (step: Step) => number;

/** Tokenisers differ by half, so a session's own large results are the measure. */
export function measureTokenSize(threads: Step[][]): TokenSize {
	const samples = new Map<string, { bytes: number; tokens: number }>();
	for (const steps of threads) {
		steps.forEach((step, index) => {
			const last = steps[index - 1]?.record;
			if (!last || step.restarts || step.newTurn || mayHidePreamble(steps, index)) return;
			if (!last.exact && last.thinking_bytes) return;
			const arrived = total(step.results, (call) => call.result_bytes ?? 0) + total(step.arrivals, (one) => one.bytes);
			const bytes = arrived + (last.exact ? 0 : countReplyBytes(last.text_bytes, step));
			const tokens = step.prompt - step.previous - (last.exact ? last.usage.output_tokens : 0);
			// Outside these ratios it was an image, or was cut before it was sent.
			if (bytes < SAMPLE_BYTES || bytes < tokens || bytes > 8 * tokens) return;
			const sum = samples.get(last.model);
			samples.set(last.model, { bytes: bytes + (sum?.bytes ?? 0), tokens: tokens + (sum?.tokens ?? 0) });
		});
	}
	return ({ record }) => {
		const sum = samples.get(record.model);
		return sum ? sum.bytes / sum.tokens : USUAL_BYTES_PER_TOKEN;
	};
}

/** A reply's text, and the calls whose results the next request sent. */
export function countReplyBytes(textBytes: number | undefined, next: Step | undefined): number {
	return (textBytes ?? 0) + total(next?.results ?? [], ({ input_bytes }) => input_bytes);
}

/** A client adds some text once a thread, with its first results. A stream shows neither that nor the reply's size. */
export function mayHidePreamble(steps: Step[], index: number): boolean {
	const second = steps[1];
	return index === 1 && steps[0]?.record.exact === false && second?.arrivals.length === 0 && second.results.length > 0;
}

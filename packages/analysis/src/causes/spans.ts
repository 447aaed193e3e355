import { type Arrival, isStandIn, type SessionAgent, type ToolCall } from "@fanmeter/events";
import type { Step } from "../advice/replay/steps.js";
import { total } from "../advice/sums.js";
import { Context, type Piece } from "./context.js";
import { describeCall } from "./describe-call.js";
import { changeShape, splitPrefix } from "./prefix.js";
import type { Span } from "./types.js";

/** The published corpus's 40 KB files came to 11,639 tokens each. */
export const USUAL_BYTES_PER_TOKEN = 3.5;
/** Round a result or a message stand its id and role, and often a short reminder. */
const WRAPPER_TOKENS = 150;
/** What arrived explains growth up to this many times the tokens that its bytes should make. */
const MOST_EXPLAINED = 2;
/** A result this large is mostly its own text, so it shows how many bytes make a token. */
const SAMPLE_BYTES = 2000;

/** One thread's context as spans, in the order that they stand in it. In each request they add up to its prompt. */
export function listSpans(agent: SessionAgent, steps: Step[], project: string | null): Span[] {
	const context = new Context(steps.length);
	const bytesPerToken = measureBytesPerToken(steps);
	let last: Step | undefined;
	for (const [index, step] of steps.entries()) {
		if (step.prompt === 0) continue;
		context.index = index;
		const pieces = [...step.results.map((call) => resultPiece(call, project)), ...step.arrivals.flatMap(arrivalPiece)];
		if (!last) start(context, step, pieces, bytesPerToken, agent);
		else if (step.restarts) restart(context, step, pieces, bytesPerToken);
		else grow(context, last, step, [...pieces, ...changeShape(context, step.arrivals)], bytesPerToken);
		last = step;
	}
	return context.spans;
}

/** The first prompt is the prefix, less what it was asked and what its parent read for it. */
function start(context: Context, step: Step, pieces: Piece[], bytesPerToken: number, agent: SessionAgent): void {
	if (isStandIn(step.record.request_id)) {
		context.add({ cause: "other", name: "missing requests" }, step.prompt);
		return;
	}
	const own = pieces.filter(({ cause }) => cause !== "injected");
	const ownTokens = Math.min(step.prompt, Math.round(countBytes(own) / bytesPerToken));
	splitPrefix(context, step.arrivals, step.prompt - ownTokens, bytesPerToken, agent.forked === true);
	context.share(own, ownTokens);
}

/** A compaction keeps the prefix. A thread that was wound back also keeps whatever it still reads from the cache. */
function restart(context: Context, step: Step, pieces: Piece[], bytesPerToken: number): void {
	const { prompt, record, compacted } = step;
	const own = pieces.filter(({ cause }) => cause === "prompt" || (!compacted && cause !== "summary"));
	const kept = compacted ? 0 : record.usage.cache_read_tokens;
	context.drop(context.tokens - kept, ({ cause, part }) => cause !== "prefix" || part?.kind === "inherited");
	context.drop(context.tokens - prompt);
	const rest = prompt - context.tokens;
	const ownTokens = Math.min(rest, Math.round(countBytes(own) / bytesPerToken));
	context.add({ cause: "summary" }, rest - ownTokens);
	context.share(own, ownTokens);
}

/** The growth is first the last reply. The rest is shared, by bytes, among what arrived. */
function grow(context: Context, last: Step, step: Step, arrived: Piece[], bytesPerToken: number): void {
	const { usage, exact, thinking_tokens, thinking_bytes = 0, text_bytes = 0 } = last.record;
	const output = usage.output_tokens;
	const shown = text_bytes + total(step.results, ({ input_bytes }) => input_bytes);
	// A client stores only a summary of reasoning, so that is whatever the text and the calls leave.
	const hidden = thinking_bytes > 0 ? Math.max(0, output - Math.round(shown / bytesPerToken)) : 0;
	const thinking = Math.min(output, thinking_tokens ?? hidden);
	context.add({ cause: "reply", name: "thinking" }, thinking);
	context.add({ cause: "reply" }, output - thinking);
	const unlogged = exact ? 0 : shown + thinking_bytes - output * bytesPerToken;
	const pieces: Piece[] = unlogged > 0 ? [{ cause: "reply", bytes: unlogged }, ...arrived] : arrived;
	const expected = Math.round(countBytes(pieces) / bytesPerToken);
	const room = (): number => step.prompt - context.tokens;
	// What leaves a context is first its reasoning.
	if (room() < expected / MOST_EXPLAINED)
		context.drop(
			expected - room(),
			({ name, first }) => name === "thinking" && (step.newTurn || first === context.index),
		);
	if (room() < 0) context.drop(-room(), ({ first }) => first === context.index);
	if (room() < 0) context.drop(-room(), ({ cause }) => cause === (step.newTurn ? "reply" : "result"));
	if (room() < 0) context.drop(-room());

	const explained = Math.min(room(), MOST_EXPLAINED * expected + WRAPPER_TOKENS * pieces.length);
	const unexplained = room() - explained;
	// Where the reply's size was not logged, it is whatever the rest leaves.
	if (!exact) context.add({ cause: "reply" }, unexplained);
	context.share(pieces, explained);
	if (exact) context.add({ cause: "other", name: "unexplained growth" }, unexplained);
}

function resultPiece(call: ToolCall, project: string | null): Piece {
	return { cause: "result", name: call.name, call, action: describeCall(call, project), bytes: call.result_bytes ?? 0 };
}

function arrivalPiece({ kind, name, bytes }: Arrival): Piece | [] {
	if (kind === "shape") return [];
	return kind === "injected" ? { cause: kind, name, bytes } : { cause: kind === "summary" ? kind : "prompt", bytes };
}

function countBytes(pieces: Piece[]): number {
	return total(pieces, ({ bytes }) => bytes);
}

/** Tokenisers differ by half, so a thread's own large results are the measure. */
function measureBytesPerToken(steps: Step[]): number {
	let [bytes, tokens] = [0, 0];
	for (const [index, { results, arrivals, prompt, previous, restarts }] of steps.entries()) {
		const last = steps[index - 1]?.record;
		if (!last?.exact || restarts) continue;
		const size = total(results, ({ result_bytes }) => result_bytes ?? 0) + total(arrivals, ({ bytes }) => bytes);
		const growth = prompt - previous - last.usage.output_tokens;
		// Outside these ratios it was an image, or was cut before it was sent.
		if (size < SAMPLE_BYTES || size < growth || size > 8 * growth) continue;
		bytes += size;
		tokens += growth;
	}
	return tokens > 0 ? bytes / tokens : USUAL_BYTES_PER_TOKEN;
}

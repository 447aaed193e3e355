import { type Arrival, isStandIn, type SessionAgent, type ToolCall } from "@fanmeter/events";
import type { Step } from "../advice/replay/steps.js";
import { total } from "../advice/sums.js";
import { Context, createPiece, type Piece } from "./context.js";
import { describeCall } from "./describe-call.js";
import { changeShape, splitPrefix } from "./prefix.js";
import { countReplyBytes, mayHidePreamble, type TokenSize } from "./token-size.js";
import type { Span } from "./types.js";

/** Round a result or a message stand its id and role, and often a short reminder. */
const WRAPPER_TOKENS = 150;
/** What arrived explains growth up to this many times the tokens that its bytes should make. */
const MOST_EXPLAINED = 2;
const LARGEST_PREAMBLE_TOKENS = 3000;

/** Injected text that the user's own message brought, such as a skill that they named. Other threads start without it. */
const WITH_THE_PROMPT = new Set<unknown>(["command", "note", "picture", "skill"]);

/** The name of text that a client added once to a thread, and does not show. */
export const HIDDEN_PREAMBLE = "not shown";

const REPLY = createPiece("reply", 0);
const THINKING = createPiece("reply", 0, "thinking");
const SUMMARY = createPiece("summary", 0);
const COMPACTING = createPiece("summary", 0, "compacting");
const PREAMBLE = createPiece("injected", 0, HIDDEN_PREAMBLE);
const MISSING = createPiece("other", 0, "missing requests");
const UNEXPLAINED = createPiece("other", 0, "unexplained growth");

/** One thread's context as spans, in the order that they stand in it. In each request they add up to its prompt. */
export function listSpans(agent: SessionAgent, steps: Step[], project: string | null, tokenSize: TokenSize): Span[] {
	const context = new Context(steps.length);
	let last: Step | undefined;
	for (const [index, step] of steps.entries()) {
		if (step.prompt === 0) continue;
		context.index = index;
		const bytesPerToken = tokenSize(step);
		const pieces: Piece[] = [];
		for (const call of step.results) pieces.push(resultPiece(call, project));
		for (const arrival of step.arrivals) if (arrival.kind !== "shape") pieces.push(arrivalPiece(arrival));
		if (!last) start(context, step, pieces, bytesPerToken, agent);
		else if (step.restarts) restart(context, step, pieces, bytesPerToken);
		else {
			if (step.arrivals.length > 0) pieces.push(...changeShape(context, step.arrivals));
			grow(context, last, step, pieces, bytesPerToken, mayHidePreamble(steps, index));
		}
		last = step;
	}
	return context.spans;
}

/** The first prompt is the prefix, less what it was asked and what its parent read for it. */
function start(context: Context, step: Step, pieces: Piece[], bytesPerToken: number, agent: SessionAgent): void {
	if (isStandIn(step.record.request_id)) {
		context.add(MISSING, step.prompt);
		return;
	}
	// It sends the conversation that it sums up, and all that is for the summary.
	if (agent.thread === "upkeep" && agent.agent_type.startsWith("compact")) {
		context.add(COMPACTING, step.prompt);
		return;
	}
	const own = pieces.filter(({ cause, name }) => cause !== "injected" || WITH_THE_PROMPT.has(name));
	const standing = step.arrivals.filter(({ name }) => !WITH_THE_PROMPT.has(name));
	const ownTokens = Math.min(step.prompt, Math.round(countBytes(own) / bytesPerToken));
	splitPrefix(context, standing, step.prompt - ownTokens, bytesPerToken, agent.forked === true);
	context.share(own, ownTokens);
}

/** A compaction keeps the prefix, and a thread that was wound back whatever it still reads from the cache. */
function restart(context: Context, step: Step, pieces: Piece[], bytesPerToken: number): void {
	const { prompt, record, compacted } = step;
	const own = pieces.filter(({ cause }) => !compacted || cause === "prompt" || cause === "summary");
	const kept = record.usage.cache_read_tokens;
	context.restartedAt = context.index;
	context.drop(context.tokens - kept, ({ cause, part }) => cause !== "prefix" || part?.kind === "inherited");
	const ownTokens = Math.min(prompt - kept, Math.round(countBytes(own) / bytesPerToken));
	// The first prompt of a resumed thread was more than its prefix.
	context.drop(context.tokens + ownTokens - prompt);
	context.add(SUMMARY, prompt - context.tokens - ownTokens);
	context.share(own, ownTokens);
}

/** The growth is first the last reply. The rest is shared, by bytes, among what arrived. */
function grow(
	context: Context,
	last: Step,
	step: Step,
	pieces: Piece[],
	bytesPerToken: number,
	hidesPreamble: boolean,
): void {
	const { usage, exact, thinking_tokens, thinking_bytes = 0, text_bytes } = last.record;
	const output = usage.output_tokens;
	const shown = countReplyBytes(text_bytes, step);
	// A client stores only a summary of reasoning, so that is whatever the text and the calls leave.
	const hidden = thinking_bytes > 0 ? Math.max(0, output - Math.round(shown / bytesPerToken)) : 0;
	const thinking = Math.min(output, thinking_tokens ?? hidden);
	context.add(THINKING, thinking);
	context.add(REPLY, output - thinking);
	const unlogged = exact ? 0 : shown + thinking_bytes - output * bytesPerToken;
	if (unlogged > 0) pieces.unshift(createPiece("reply", unlogged));
	const expected = Math.round(countBytes(pieces) / bytesPerToken);
	const room = (): number => step.prompt - context.tokens;
	const { index, restartedAt } = context;
	// What leaves a context is first its reasoning.
	if (room() < expected / MOST_EXPLAINED)
		context.drop(expected - room(), ({ name }) => name === "thinking", step.newTurn ? restartedAt : index);
	if (room() < 0) context.drop(-room(), undefined, index);
	if (room() < 0) context.drop(-room(), ({ cause }) => cause === (step.newTurn ? "reply" : "result"), restartedAt);
	if (room() < 0) context.drop(-room());

	// Where the reply's size was not logged, its reasoning is whatever the rest leaves.
	const reasoned = !exact && thinking_bytes > 0;
	if (hidesPreamble && !reasoned) {
		const tokens = Math.min(LARGEST_PREAMBLE_TOKENS, Math.max(0, room() - expected));
		context.add(PREAMBLE, tokens);
	}
	const explained = Math.min(room(), (reasoned ? 1 : MOST_EXPLAINED) * expected + WRAPPER_TOKENS * pieces.length);
	const unexplained = room() - explained;
	if (reasoned) context.add(THINKING, unexplained);
	context.share(pieces, explained);
	if (!reasoned) context.add(UNEXPLAINED, unexplained);
}

function resultPiece(call: ToolCall, project: string | null): Piece {
	const action = describeCall(call, project);
	return { cause: "result", name: call.name, part: null, call, action, bytes: call.result_bytes ?? 0 };
}

function arrivalPiece({ kind, name, bytes }: Arrival): Piece {
	return kind === "injected"
		? createPiece(kind, bytes, name)
		: createPiece(kind === "summary" ? kind : "prompt", bytes);
}

function countBytes(pieces: Piece[]): number {
	return total(pieces, ({ bytes }) => bytes);
}

import { promptTokens, type RequestRecord, type Usage } from "@fanmeter/events";
import type { Agent } from "../agents/agent.js";
import type { RequestEnd } from "../run/tally.js";
import type { Profile } from "../setup/profile.js";
import { feeOf } from "../tools/provider-tools.js";
import type { Reservation } from "./budget.js";
import type { Failure } from "./failure.js";
import { worstCase } from "./quote.js";
import type { Response } from "./response.js";
import { estimateTokens } from "./tokens.js";

export interface Call {
	agent: Agent;
	requestId: string;
	reservation: Reservation;
	response: Response;
}

type Charged = RequestEnd & { record: RequestRecord };

/** Ten times what text comes to, so that a count which is merely low is believed. */
const MOST_BYTES_PER_TOKEN = 32;
/** Reasoning is prose, without the runs of spaces or dashes that make a long token. It is what endpoints leave out. */
const MOST_BYTES_PER_REASONING_TOKEN = 10;
const SLACK_TOKENS = 8;

/** What a complete reply cost: by the provider's count, unless that cannot be right. */
export function billReply(call: Call): Charged {
	const { agent, response } = call;
	const { count, isCountFinal } = response;
	const { id } = agent.profile.model;
	if (!count || !isCountFinal) {
		const remedy = "An OpenAI-compatible provider needs includeUsage: true.";
		agent.run.warn(agent.id, "usage-missing", `"${id}" reported no usage, so ${ESTIMATED} ${remedy}`);
		return estimate(call);
	}
	if (!isPlausible(count.usage, response)) {
		agent.run.warn(agent.id, "usage-distrusted", `"${id}" reported fewer tokens than it took or sent, so ${ESTIMATED}`);
		return estimate(call);
	}
	if (count.isCorrected) {
		const message = `"${id}" reported usage that does not add up. The tokens that it left out are billed as output.`;
		agent.run.warn(agent.id, "usage-corrected", message);
	}
	const record = toRecord(call, count.usage, !count.isCorrected);
	checkReservation(call, record);
	const held_usd = findUnbilled(call, record);
	if (held_usd === 0) return { record };
	if (record.cost_usd !== undefined) record.exact = false;
	return { record, held_usd };
}

/** The most that a counted call may have cost beyond its record: fees that are not listed, or all of it on a tier that is not. */
function findUnbilled({ agent: { profile }, reservation, response }: Call, record: RequestRecord): number {
	const { model, limits } = profile;
	if (record.cost_usd === undefined) {
		return reservation.quote.isPriced ? Math.max(reservation.usd, model.estimateUsd(record)) : 0;
	}
	if (profile.providerUses === 0) return 0;
	const unlisted = model.rates(0)?.web_searches === undefined ? (record.web_searches ?? 0) : 0;
	return (unlisted + countUses(profile, response, "unknown")) * limits.maxProviderToolUsd;
}

function countUses({ definitions }: Profile, { providerParts = [] }: Response, fee: ReturnType<typeof feeOf>): number {
	const idOf = (name: unknown): string | undefined =>
		definitions.filter((each) => each.type === "provider").find((each) => each.name === name)?.id;
	return providerParts.filter(({ part }) => part.type === "tool-call" && feeOf(idOf(part.toolName)) === fee).length;
}

const ESTIMATED = "its cost is an estimate, and its calls count against the budget at their worst case.";

/** A provider that we hung up on was at work on the prompt. One that failed before it answered may not have been. */
export function billFailure(call: Call, { code, maybeBilled }: Failure): RequestEnd {
	const wasHungUpOn = maybeBilled && (code === "idle" || call.agent.stop.reason);
	if (call.response.hasBegun || wasHungUpOn) return estimate(call);
	const { usd, tokens } = call.reservation;
	return maybeBilled ? { record: null, held_usd: usd, held_tokens: tokens } : { record: null };
}

function isPlausible(usage: Usage, { bytes, reasoningBytes }: Response): boolean {
	const least = (bytes - reasoningBytes) / MOST_BYTES_PER_TOKEN + reasoningBytes / MOST_BYTES_PER_REASONING_TOKEN;
	return promptTokens(usage) > 0 && least <= (usage.output_tokens && usage.output_tokens + SLACK_TOKENS);
}

/** Charges for what was seen, and holds the rest of the worst case against the budget. */
function estimate(call: Call): Charged {
	const { agent, reservation, response } = call;
	const { quote, outputCap } = reservation;
	const { model } = agent.profile;
	const counted = response.count?.usage;
	const known = counted && promptTokens(counted) > 0 ? counted : undefined;
	const prompt = known ?? model.uncachedPrompt(Math.min(agent.conversation.estimate, quote.promptTokens));
	const mostOutput = outputCap + quote.thinkingTokens;
	const output_tokens = Math.max(counted?.output_tokens ?? 0, Math.min(estimateTokens(response.bytes), mostOutput));
	const record = toRecord(call, { ...prompt, output_tokens }, false);
	// The count at the start of a reply is of the first reading alone, where the provider runs tools.
	const rest =
		known && agent.profile.providerUses === 0
			? worstCase({ ...quote, promptTokens: 0 }, outputCap - output_tokens)
			: {
					usd: reservation.usd - (record.cost_usd ?? 0),
					tokens: reservation.tokens - promptTokens(prompt) - output_tokens,
				};
	return { record, held_usd: Math.max(0, rest.usd), held_tokens: Math.max(0, rest.tokens) };
}

function toRecord({ agent, requestId, reservation, response }: Call, usage: Usage, exact: boolean): RequestRecord {
	const { run, id, profile } = agent;
	const identity = { request_id: requestId, time: reservation.quote.time, session_id: run.sessionId, agent_id: id };
	const { serving } = response;
	if (profile.providerUses > 0) serving.web_searches ??= countUses(profile, response, "search");
	profile.model.noteServing(serving);
	return profile.model.record(identity, usage, exact, serving);
}

/** The limit rests on the provider keeping to the request. When it does not, say so and allow for it from now on. */
function checkReservation({ agent, reservation }: Call, { usage, cost_usd = 0 }: RequestRecord): void {
	const { model } = agent.profile;
	const { quote, outputCap, tokens, usd } = reservation;
	const prompt = promptTokens(usage);
	if (prompt > quote.promptTokens) model.hiddenTokens = Math.max(model.hiddenTokens, prompt);
	if (usage.output_tokens > outputCap + quote.thinkingTokens) {
		model.thinkingTokens = Math.max(model.thinkingTokens, usage.output_tokens);
	}
	if (prompt + usage.output_tokens <= tokens && cost_usd <= usd * (1 + 1e-9)) return;
	const message = `"${model.id}" billed more than the request allowed for, so the budget may be passed by that much.`;
	agent.run.warn(agent.id, "reservation-exceeded", message);
}

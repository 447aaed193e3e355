import { NO_USAGE, promptTokens, type RequestRecord, type Usage } from "@fanmeter/events";
import type { Agent } from "../agents/agent.js";
import { type Reply, replyOf } from "../agents/reply.js";
import { costOf } from "../run/tally.js";
import { type Reservation, worstCase } from "./budget.js";
import { type Failure, failureOf } from "./failure.js";
import { Response } from "./response.js";

interface Call {
	agent: Agent;
	request_id: string;
	reservation: Reservation;
	response: Response;
}

/** Makes one request: written to the journal before it is sent, and charged however it ends. */
export async function attempt(agent: Agent, reservation: Reservation, note?: string): Promise<Reply | Failure> {
	const { run, id, profile } = agent;
	const request_id = `${run.id}:${run.tally.requests + 1}`;
	const reserved_usd = profile.model.priced ? reservation.usd : null;
	run.emit(id, { type: "request.started", request_id, reserved_usd, reserved_tokens: reservation.tokens });
	await run.log.stored();
	const sentAt = performance.now();
	const onBegin = (): void => {
		profile.model.firstTokenMs = performance.now() - sentAt;
		run.gate.noteResponse();
		agent.onResponse?.();
	};
	const response = new Response(onBegin, (text) => run.emitText(id, request_id, text));
	const call = { agent, request_id, reservation, response };
	const failure = await send(call, note);
	return failure ? abort(call, failure) : finish(call);
}

async function send({ agent, reservation, response }: Call, note?: string): Promise<Failure | undefined> {
	const { model, definitions } = agent.profile;
	const controller = new AbortController();
	let stage = "unsent" as "unsent" | "sent" | "streaming";
	try {
		await agent.run.stop.race(async () => {
			stage = "sent";
			const { stream } = await model.api.doStream({
				prompt: agent.conversation.prompt(note),
				tools: definitions.length > 0 ? definitions : undefined,
				maxOutputTokens: reservation.outputCap,
				providerOptions: model.providerOptions,
				includeRawChunks: true,
				abortSignal: controller.signal,
			});
			stage = "streaming";
			await response.read(stream);
		});
		return undefined;
	} catch (error) {
		const failure = failureOf(
			error,
			stage === "streaming" || (stage === "sent" && agent.run.stop.reason !== undefined),
		);
		// Also after an error, which a stream may report and then stay open.
		response.close();
		controller.abort();
		return failure;
	}
}

function finish(call: Call): Reply {
	const { agent, request_id, response } = call;
	const { content, stopReason: stop_reason, usage, isCounted } = response;
	for (const part of content)
		if (part.type === "tool_call") part.tool_call_id = agent.run.claimCallId(part.tool_call_id);
	const finished = { request_id, record: charge(call, usage ?? NO_USAGE), content, stop_reason };
	agent.run.emit(agent.id, { type: "request.finished", ...finished, ...unseen(call, true) });
	if (isCounted) checkReservation(call, finished.record);
	else {
		const remedy = "An OpenAI-compatible provider needs includeUsage: true.";
		const message = `"${agent.profile.model.id}" reported no usage, so its calls count against the budget at their worst case, and the cost shown is too low. ${remedy}`;
		agent.run.warn(agent.id, "usage-missing", message);
	}
	return replyOf(finished, agent.costUsd);
}

function abort(call: Call, failure: Failure): Failure {
	const { agent, request_id, response } = call;
	const record = response.usage ? charge(call, response.usage) : null;
	const aborted = { request_id, record, reason: failure.message, ...unseen(call, failure.maybeBilled) };
	agent.run.emit(agent.id, { type: "request.aborted", ...aborted });
	return failure;
}

function charge({ agent, request_id, reservation, response }: Call, usage: Usage): RequestRecord {
	const { model } = agent.profile;
	const { time } = reservation.quote;
	const cost_usd = model.costOf(usage, time);
	const record: RequestRecord = {
		request_id,
		time,
		session_id: agent.run.settings.sessionId ?? agent.run.id,
		agent_id: agent.id,
		model: model.id,
		speed: model.speed,
		usage,
		exact: response.isCounted,
	};
	if (cost_usd !== undefined) record.cost_usd = cost_usd;
	agent.charge(costOf({ record }));
	return record;
}

/** What may have been billed beyond the record, and the provider's id, by which to look that up. */
function unseen(
	{ reservation, response }: Call,
	maybeBilled: boolean,
): { response_id?: string; held_usd?: number; held_tokens?: number } {
	const id = response.id ? { response_id: response.id } : {};
	if (response.isCounted || !maybeBilled) return id;
	const { quote, outputCap } = reservation;
	const { usd, tokens } = response.usage ? worstCase({ ...quote, promptTokens: 0 }, outputCap) : reservation;
	return { ...id, held_usd: usd, held_tokens: tokens };
}

/** The limit rests on the provider keeping to the request. When it does not, say so and allow for it from now on. */
function checkReservation({ agent, reservation }: Call, { usage, cost_usd = 0 }: RequestRecord): void {
	const { model } = agent.profile;
	const excess = promptTokens(usage) - reservation.quote.promptTokens;
	if (excess > 0) model.hiddenTokens = Math.max(model.hiddenTokens, promptTokens(usage));
	if (promptTokens(usage) + usage.output_tokens <= reservation.tokens && cost_usd <= reservation.usd * (1 + 1e-9))
		return;
	const message = `"${model.id}" billed more than the request allowed for, so the budget may be passed by that much.`;
	agent.run.warn(agent.id, "reservation-exceeded", message);
}

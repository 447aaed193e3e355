import type { EventOf } from "@fanmeter/events";
import type { Agent } from "../agents/agent.js";
import { type Reply, toReply, type WrapUp } from "../agents/reply.js";
import type { EarlyStart } from "../delegate/early-start.js";
import { billFailure, billReply, type Call } from "./bill.js";
import type { Reservation } from "./budget.js";
import { Exchange } from "./exchange.js";
import type { Failure } from "./failure.js";

export interface Terms {
	wrapUp: WrapUp | undefined;
	idleSeconds: number;
	early: EarlyStart | undefined;
}

/** Makes one request: written to the journal before it is sent, and charged however it ends. */
export function attempt(agent: Agent, reservation: Reservation, terms: Terms): Promise<Reply | Failure> {
	const requestId = announce(agent, reservation, terms);
	const sendNow = (): Promise<Reply | Failure> => send(agent, requestId, reservation, terms);
	return agent.run.log.stored()?.then(sendNow) ?? sendNow();
}

/** Gives the request's id. */
function announce(agent: Agent, reservation: Reservation, { wrapUp, idleSeconds }: Terms): string {
	const { run } = agent;
	const started: EventOf<"request.started"> = {
		type: "request.started",
		seq: run.tally.seq + 1,
		time: Date.now(),
		run_id: run.id,
		agent_id: agent.id,
		request_id: `${run.id}:${run.tally.requests + 1}`,
		reserved_usd: reservation.quote.isPriced ? reservation.usd : null,
		reserved_tokens: reservation.tokens,
		prompt_tokens: agent.conversation.estimate,
		idle_seconds: idleSeconds,
	};
	if (wrapUp) started.wrap_up = wrapUp;
	run.add(started);
	return started.request_id;
}

function send(agent: Agent, requestId: string, reservation: Reservation, terms: Terms): Promise<Reply | Failure> {
	const { wrapUp, idleSeconds, early } = terms;
	const { outputCap } = reservation;
	early?.listen(requestId);
	const exchange = new Exchange(agent, { requestId, outputCap, note: wrapUp?.note, idleSeconds, calls: early });
	const call = { agent, requestId, reservation, response: exchange.response };
	return exchange.send().then((failure) => (failure ? abort(call, terms, failure) : finish(call, terms)));
}

function finish(call: Call, { wrapUp, early }: Terms): Reply {
	const { agent, requestId, response } = call;
	const { run } = agent;
	const { content } = response;
	for (const part of content) {
		if (part.type === "tool_call")
			part.tool_call_id = early?.claimed(part.tool_call_id) ?? run.claimCallId(part.tool_call_id);
	}
	const bill = billReply(call);
	agent.charge(bill);
	const finished: EventOf<"request.finished"> = {
		type: "request.finished",
		seq: run.tally.seq + 1,
		time: Date.now(),
		run_id: run.id,
		agent_id: agent.id,
		request_id: requestId,
		record: bill.record,
		content,
		stop_reason: response.stopReason,
	};
	if (bill.held_usd !== undefined) Object.assign(finished, bill);
	if (response.providerParts) finished.provider_parts = response.providerParts;
	if (response.id) finished.response_id = response.id;
	const reply = toReply(finished, agent.costUsd, wrapUp);
	const discarded = early?.keepFor(reply);
	if (discarded?.length) finished.discarded = discarded;
	run.add(finished);
	return reply;
}

function abort(call: Call, { early }: Terms, failure: Failure): Failure {
	early?.discardAll();
	const { agent, requestId: request_id, response } = call;
	const bill = billFailure(call, failure);
	agent.charge(bill);
	const id = response.id && { response_id: response.id };
	agent.run.emit(agent.id, { type: "request.aborted", request_id, reason: failure.message, ...bill, ...id });
	return failure;
}

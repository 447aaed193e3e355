import type { ChatMessage, RunEvent } from "@fanmeter/events";
import type { ModelMessage } from "../agent/retelling.js";
import type { Answer, Approval, Outcome, Run } from "../api.js";

/** Users' text is stored as JSON, which keeps the NUL and the lone surrogates that a text column would refuse or change. */
export type Json<Value> = string & { readonly holds?: Value };

export const toJson = <Value>(value: Value): Json<Value> => JSON.stringify(value);
export const fromJson = <Value>(json: Json<Value> | null): Value | null => (json === null ? null : JSON.parse(json));

/** What an OpenAI client sends besides its last message. */
export interface Preamble {
	instructions: string;
	history: ChatMessage[];
	maxOutputTokens?: number;
}

/** The columns of a run that sum up its journal, and are written with it. */
export interface RunSummary {
	status: Run["status"];
	/** Every text.delta up to here belongs to a request that has ended. */
	settled_seq: number;
	agents: number;
	cost_usd: number;
	/** What the daily token budget is charged, estimates included. */
	unpriced_tokens: number;
	unpriced_requests: number;
	inexact_requests: number;
	/** Those of the inexact ones that were charged an estimate. */
	estimated_requests: number;
	finished_at: number | null;
	reply: Json<string> | null;
	error: Json<string> | null;
	/** The calls that wait for a yes or no. Null when none does. */
	approvals: Json<Approval[]> | null;
	/** Null until the run finishes. */
	outcome: Json<Outcome> | null;
}

export const NO_SUMMARY: RunSummary = {
	status: "queued",
	settled_seq: 0,
	agents: 0,
	cost_usd: 0,
	unpriced_tokens: 0,
	unpriced_requests: 0,
	inexact_requests: 0,
	estimated_requests: 0,
	finished_at: null,
	reply: null,
	error: null,
	approvals: null,
	outcome: null,
};

export interface RunColumns extends RunSummary {
	id: string;
	conversation_id: string;
	user_name: string;
	/** From 1, within the conversation. */
	turn: number;
	idempotency_key: string | null;
	/** The run that this one is another try at. */
	retry_of: string | null;
	/** The fence. Each claim raises it, and only the latest claimant may write the journal. */
	epoch: number;
	/** Claims that were not handed back. More than one means that a worker was lost. */
	attempts: number;
	/** The part of its user's daily budget that the run holds while it runs. */
	allowance_usd: number;
	/** Null when every model has a price. */
	allowance_tokens: number | null;
	cancel_requested: 0 | 1;
	/** The subagents that the user has asked to stop. */
	stopped_agents: Json<string[]> | null;
	/** It only waits for approvals, and has no worker until one is answered. */
	parked: 0 | 1;
	/** It gives its allowance back while it is parked, and takes another to go on. */
	holds_budget: 0 | 1;
	simulated: 0 | 1;
	created_at: number;
	started_at: number | null;
}

/** `last_seq` is read from the journal, so that storing text need not rewrite the run's row. */
export type RunRow = RunColumns & { last_seq: number };

export interface StoredEvent {
	seq: number;
	type: RunEvent["type"];
	data: Json<RunEvent>;
}

export const toStored = (event: RunEvent): StoredEvent => ({ seq: event.seq, type: event.type, data: toJson(event) });

export interface Tables {
	settings: { name: string; value: string };
	/** What finished runs cost, by the UTC day they started. It outlives a deleted conversation. */
	daily_spend: {
		user_name: string;
		day: number;
		simulated: 0 | 1;
		cost_usd: number;
		unpriced_tokens: number;
		uncounted_requests: number;
	};
	conversations: {
		id: string;
		user_name: string;
		title: Json<string> | null;
		turn_count: number;
		created_at: number;
		updated_at: number;
	};
	/** So that a first message which is sent again cannot bring its conversation back. */
	deleted_conversations: { id: string };
	runs: RunColumns;
	/** Apart from `runs`, whose rows are rewritten at every step of a run. */
	messages: {
		run_id: string;
		text: Json<string>;
		preamble: Json<Preamble> | null;
		/** All that came before this message, as its run compacted it. */
		compacted: Json<ModelMessage[]> | null;
	};
	events: StoredEvent & { run_id: string };
	answers: { run_id: string; tool_call_id: Json<string>; answer: Json<Answer> };
	search_texts: { run_id: string; part: "prompt" | "reply"; text: string };
}

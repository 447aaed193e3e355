import type { EventOf } from "@fanmeter/events";
import type { PastAgent } from "../resume/past.js";
import { ROOT_ID, type RunState } from "../run/run-state.js";
import type { Profile } from "../setup/profile.js";
import { Conversation } from "./conversation.js";
import type { Outcome } from "./loop.js";
import type { Reply } from "./reply.js";

type Assignment = Pick<
	EventOf<"agent.spawned">,
	"tool_call_id" | "goal" | "context" | "task_context" | "task_index" | "task_indexes"
>;

export class Agent {
	readonly id: string;
	/** Of the whole subtree. NaN when a request in it had no price. */
	costUsd: number;
	/** Called when a response to this agent begins, from which moment its prompt can be read from the cache. */
	onResponse: (() => void) | undefined;
	#conversation: Conversation | undefined;
	#replayed = 0;

	constructor(
		readonly run: RunState,
		readonly profile: Profile,
		readonly parent: Agent | undefined,
		readonly past: PastAgent | undefined,
	) {
		this.id = past?.spawned.agent_id ?? (parent ? `agent-${run.tally.agents}` : ROOT_ID);
		this.costUsd = past?.costUsd ?? 0;
	}

	get conversation(): Conversation {
		this.#conversation ??= new Conversation(this.profile, this.run.settings.sharedPrefix !== "off");
		return this.#conversation;
	}

	/** How the agent ended, if it did so before the resume. */
	get recordedOutcome(): Outcome | undefined {
		if (!this.past?.finished) return undefined;
		const { status, summary, error } = this.past.finished;
		if (status === "completed") return { status, text: summary };
		const text = this.past.replies.findLast((reply) => reply.text)?.text ?? "";
		return { status: status === "unknown" ? "failed" : status, text, error };
	}

	get isReplaying(): boolean {
		return this.#replayed < (this.past?.replies.length ?? 0);
	}

	/** The next reply that the journal holds, which was paid for already. */
	replay(): Reply | undefined {
		return this.isReplaying ? this.past?.replies[this.#replayed++] : undefined;
	}

	announce(assignment: Assignment): void {
		if (this.past) return;
		const { depth, type, model } = this.profile;
		const place = { parent_id: this.parent?.id ?? null, depth, agent_type: type, model: model.id };
		this.run.emit(this.id, { type: "agent.spawned", ...place, ...assignment });
	}

	charge(usd: number): void {
		for (let payer: Agent | undefined = this; payer; payer = payer.parent) payer.costUsd += usd;
	}

	finish(outcome: Outcome, results?: EventOf<"agent.finished">["results"]): void {
		const { status, error } = outcome;
		const finished = { status, summary: summaryOf(outcome), ...(error && { error }), ...(results && { results }) };
		if (this.past) this.past.finished = finished;
		this.run.emit(this.id, { type: "agent.finished", ...finished });
	}
}

export function summaryOf({ text, error, unread }: Outcome): string {
	if (!error) return text;
	const parts = [error, text && `Its last message was:\n${text}`, unread && `Its subagents returned:\n${unread}`];
	return parts.filter(Boolean).join("\n\n");
}

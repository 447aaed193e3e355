import type { EventOf, RunEvent } from "@fanmeter/events";
import { DELEGATE_TASK } from "../delegate/definition.js";
import type { Marks } from "../setup/page-history.js";
import type { AgentPart, ApprovalPart, Chunk, Metadata } from "./chunks.js";
import { listProviderChunks } from "./provider-chunks.js";
import { CUT, Steps } from "./steps.js";

const SUMMARY_NOTICE = "Earlier messages were summarised, to make room.";

/** Turns a run's events into one assistant message: the root's text and calls, and a data part for each subagent. */
export class MessageWriter {
	readonly #steps = new Steps();
	readonly #agents = new Map<string, AgentPart>();
	/** How many replies each compaction of the root's keeps. */
	readonly #compactions = new Map<string, number | undefined>();
	readonly #approvals = new Map<string, ApprovalPart>();
	/** The calls that the page has a part for, and whether that asks for approval. */
	readonly #shown = new Map<string, { asks: boolean; isOpen: boolean }>();
	#reply: EventOf<"request.finished"> | undefined;
	#rootId: string | undefined;

	get awaitsApproval(): boolean {
		return [...this.#approvals.values()].some(({ approved }) => approved === null);
	}

	*write(event: RunEvent): Generator<Chunk> {
		this.#rootId ??= event.agent_id;
		yield* this.#writeAgent(event);
		yield* this.#writeApproval(event);
		if (event.type === "tool.finished") yield* this.#writeResult(event);
		else if (event.agent_id === this.#rootId) yield* this.#writeRoot(event);
	}

	/** Closes what is open. A run that is suspended leaves that to its reader. */
	close(): Generator<Chunk> {
		return this.#steps.close();
	}

	/**
	 * Puts the open approvals to the page as tool parts, which it answers with a new request. That is only of use once the
	 * run has stopped for them. `useChat` waits until no call of the last step is open, so they may need a step of their own.
	 */
	*askPage(): Generator<Chunk> {
		const unasked = [...this.#approvals].filter(([id, { approved }]) => approved === null && !this.#shown.has(id));
		if (unasked.length === 0) return;
		yield* this.#steps.endProse(CUT);
		const hasOpenCall = [...this.#shown.values()].some(({ isOpen }) => isOpen);
		const isRoots = unasked.every(([, { agentId }]) => agentId === this.#rootId);
		yield* this.#steps.enter(
			isRoots && !hasOpenCall && this.#reply ? this.#reply.request_id : `ask:${this.#shown.size}`,
		);
		for (const [toolCallId, { agentId, toolName, input }] of unasked) {
			const marked = { fanmeter: { agentId } satisfies Marks };
			const providerMetadata = agentId === this.#rootId ? this.#metadataOf(toolCallId) : marked;
			this.#shown.set(toolCallId, { asks: true, isOpen: true });
			yield {
				type: "tool-input-available",
				toolCallId,
				toolName,
				input,
				...(providerMetadata && { providerMetadata }),
			};
			yield { type: "tool-approval-request", approvalId: toolCallId, toolCallId };
		}
	}

	/** Takes it that the page has all that a stream which stopped for approvals would have sent. */
	skipToAnswers(): void {
		Array.from(this.askPage());
		Array.from(this.close());
	}

	*#writeRoot(event: RunEvent): Generator<Chunk> {
		const steps = this.#steps;
		switch (event.type) {
			case "text.delta":
				return yield* steps.addText(event.request_id, event.text);
			case "reasoning.delta":
				return yield* steps.addReasoning(event.request_id, event.part, event.text, event.provider_metadata as Metadata);
			case "request.aborted":
				return yield* steps.endProse(CUT);
			case "request.finished":
				return yield* this.#endReply(event);
			case "tool.called":
				return yield* this.#writeCall(event);
			case "warning":
				// The stream that ended there did this.
				if (event.code === "resumed") yield* this.askPage();
				return;
			case "run.finished":
				// The answer of a direct delegation was written by the children, so the root has not streamed it.
				if (event.reply.trim() && event.reply.trim() !== steps.lastText.trim() && event.status !== "cancelled") {
					yield* steps.addText(`${event.run_id}:reply`, event.reply);
					yield* steps.endProse();
				}
		}
	}

	*#endReply(reply: EventOf<"request.finished">): Generator<Chunk> {
		const { request_id, content, provider_parts } = reply;
		this.#reply = reply;
		// The page has the reply's text as one part, which what is said of one among several would not fit.
		const texts = content.filter(({ type }) => type === "text");
		yield* this.#steps.endProse(
			texts.length === 1 && !provider_parts ? (texts[0]?.provider_metadata as Metadata) : undefined,
		);
		if (!provider_parts) return;
		yield* this.#steps.enter(request_id);
		yield* listProviderChunks(request_id, provider_parts);
	}

	*#writeCall({
		request_id,
		tool_call_id: toolCallId,
		name: toolName,
		input,
	}: EventOf<"tool.called">): Generator<Chunk> {
		if (this.#shown.has(toolCallId)) return;
		// It came in the page's own messages, with the answer to its approval.
		const isPages = !this.#reply && toolName !== DELEGATE_TASK;
		this.#shown.set(toolCallId, { asks: isPages, isOpen: true });
		if (isPages) return;
		const providerMetadata = this.#metadataOf(toolCallId);
		yield* this.#steps.enter(request_id);
		yield { type: "tool-input-available", toolCallId, toolName, input, ...(providerMetadata && { providerMetadata }) };
	}

	*#writeResult({ tool_call_id: toolCallId, output, is_error }: EventOf<"tool.finished">): Generator<Chunk> {
		const part = this.#shown.get(toolCallId);
		if (!part) return;
		part.isOpen = false;
		if (part.asks && this.#approvals.get(toolCallId)?.approved === false)
			yield { type: "tool-output-denied", toolCallId };
		else if (is_error) yield { type: "tool-output-error", toolCallId, errorText: output };
		else yield { type: "tool-output-available", toolCallId, output: parseOutput(output) };
	}

	*#writeAgent(event: RunEvent): Generator<Chunk> {
		const id = event.agent_id;
		if (event.type === "agent.spawned" && event.parent_id !== null) {
			const { parent_id: parentId, tool_call_id: toolCallId, agent_type: agentType, goal, background = false } = event;
			const data: AgentPart = { parentId, toolCallId, agentType, goal, background, status: "running" };
			this.#agents.set(id, data);
			if (event.origin === "upkeep" && parentId === this.#rootId) this.#compactions.set(id, event.keeps);
			yield { type: "data-agent", id, data };
		} else if (event.type === "agent.finished") {
			const { status, summary } = event;
			const spawned = this.#agents.get(id);
			if (spawned) yield { type: "data-agent", id, data: { ...spawned, status, summary } };
			const keeps = this.#compactions.get(id);
			if (keeps === undefined || status !== "completed") return;
			// A data part does not come back with the page's history, and this does. The next turn starts from it.
			yield* this.#steps.addReasoning(id, 0, SUMMARY_NOTICE, { fanmeter: { summary, keeps } satisfies Marks });
			yield* this.#steps.endProse();
		}
	}

	*#writeApproval(event: RunEvent): Generator<Chunk> {
		if (event.type !== "approval.requested" && event.type !== "approval.decided") return;
		const { tool_call_id: id, agent_id: agentId } = event;
		const data =
			event.type === "approval.requested"
				? { agentId, toolName: event.name, input: event.input, approved: null }
				: { ...(this.#approvals.get(id) as ApprovalPart), approved: event.approved };
		this.#approvals.set(id, data);
		yield { type: "data-approval", id, data };
	}

	/** Such as Gemini's signature, which it wants back with the call. */
	#metadataOf(callId: string): Metadata | undefined {
		const call = this.#reply?.content.find((part) => part.type === "tool_call" && part.tool_call_id === callId);
		return call?.provider_metadata as Metadata | undefined;
	}
}

/** A page expects the object that its tool returned, and events hold that as JSON. */
function parseOutput(output: string): unknown {
	try {
		return /^[[{]/.test(output) ? JSON.parse(output) : output;
	} catch {
		return output;
	}
}

import type { RunEvent } from "@fanmeter/events";
import type { AgentPart, ApprovalPart, Chunk } from "./chunks.js";

/** Turns a run's events into one assistant message: the root's text and calls, and a data part for each subagent. */
export class MessageWriter {
	readonly #agents = new Map<string, AgentPart>();
	readonly #approvals = new Map<string, ApprovalPart>();
	#rootId: string | undefined;
	#stepRequest: string | undefined;
	#openText: string | undefined;
	#lastText = "";

	get awaitsApproval(): boolean {
		return [...this.#approvals.values()].some(({ approved }) => approved === null);
	}

	*write(event: RunEvent): Generator<Chunk> {
		if (this.#rootId === undefined) {
			this.#rootId = event.agent_id;
			yield { type: "start", messageId: event.run_id };
		}
		yield* this.#writeData(event);
		if (event.agent_id === this.#rootId) yield* this.#writeRoot(event);
	}

	/** Closes what is open. A run that is suspended leaves that to its reader. */
	*close(): Generator<Chunk> {
		yield* this.#endText(true);
		if (this.#stepRequest !== undefined) yield { type: "finish-step" };
		this.#stepRequest = undefined;
	}

	*#writeRoot(event: RunEvent): Generator<Chunk> {
		switch (event.type) {
			case "text.delta":
				return yield* this.#addText(event.request_id, event.text);
			case "request.finished":
			case "request.aborted":
				return yield* this.#endText(event.type === "request.aborted");
			case "tool.called":
				yield* this.#enterStep(event.request_id);
				return yield {
					type: "tool-input-available",
					toolCallId: event.tool_call_id,
					toolName: event.name,
					input: event.input,
				};
			case "tool.finished": {
				const { tool_call_id: toolCallId, output } = event;
				if (event.is_error) return yield { type: "tool-output-error", toolCallId, errorText: output };
				return yield { type: "tool-output-available", toolCallId, output: parseOutput(output) };
			}
			case "run.finished":
				// The answer of a direct delegation was written by the children, so the root has not streamed it.
				if (event.reply.trim() && event.reply.trim() !== this.#lastText.trim() && event.status !== "cancelled") {
					yield* this.#addText(`${event.run_id}:reply`, event.reply);
					yield* this.#endText(false);
				}
		}
	}

	*#writeData(event: RunEvent): Generator<Chunk> {
		const id = event.agent_id;
		if (event.type === "agent.spawned" && event.parent_id !== null) {
			const { parent_id: parentId, tool_call_id: toolCallId, agent_type: agentType, goal } = event;
			const data: AgentPart = { parentId, toolCallId, agentType, goal, status: "running" };
			this.#agents.set(id, data);
			yield { type: "data-agent", id, data };
		} else if (event.type === "agent.finished") {
			const spawned = this.#agents.get(id);
			if (spawned) yield { type: "data-agent", id, data: { ...spawned, status: event.status, summary: event.summary } };
		} else if (event.type === "approval.requested") {
			const data = { agentId: id, toolName: event.name, input: event.input, approved: null };
			this.#approvals.set(event.tool_call_id, data);
			yield { type: "data-approval", id: event.tool_call_id, data };
		} else if (event.type === "approval.decided") {
			const asked = this.#approvals.get(event.tool_call_id);
			if (!asked) return;
			const data = { ...asked, approved: event.approved };
			this.#approvals.set(event.tool_call_id, data);
			yield { type: "data-approval", id: event.tool_call_id, data };
		}
	}

	/** A step is one reply with its calls' results, which is how `convertToModelMessages` splits the history again. */
	*#enterStep(requestId: string): Generator<Chunk> {
		if (this.#stepRequest === requestId) return;
		yield* this.close();
		this.#stepRequest = requestId;
		yield { type: "start-step" };
	}

	*#addText(id: string, delta: string): Generator<Chunk> {
		yield* this.#enterStep(id);
		if (this.#openText !== id) {
			[this.#openText, this.#lastText] = [id, ""];
			yield { type: "text-start", id };
		}
		this.#lastText += delta;
		yield { type: "text-delta", id, delta };
	}

	/** The protocol cannot take text back, so that of a call which was cut is marked. */
	*#endText(wasCut: boolean): Generator<Chunk> {
		if (this.#openText === undefined) return;
		yield { type: "text-end", id: this.#openText, ...(wasCut && { providerMetadata: { fanmeter: { cut: true } } }) };
		this.#openText = undefined;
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

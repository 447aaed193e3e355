import type { Approval, ApprovalRequest } from "@fanmeter/delegation";
import type { Answer } from "../api.js";

/** Passes a user's stored answers to the tool calls of one run that wait for them. */
export class Approvals {
	readonly #answers = new Map<string, Answer>();
	readonly #waiting = new Map<string, (approval: Approval) => void>();

	get isWaiting(): boolean {
		return this.#waiting.size > 0;
	}

	/** The run's other agents work on meanwhile. */
	readonly ask = ({ toolCallId }: ApprovalRequest): Approval | Promise<Approval> =>
		this.#answers.get(toolCallId) ?? new Promise((resolve) => this.#waiting.set(toolCallId, resolve));

	hear(answers: Answer[]): void {
		for (const answer of answers) {
			this.#answers.set(answer.tool_call_id, answer);
			this.#waiting.get(answer.tool_call_id)?.(answer);
			this.#waiting.delete(answer.tool_call_id);
		}
	}

	/** For when nothing else can go on. A person may take days, so the run then gives up its worker. */
	putOff(): void {
		for (const resolve of this.#waiting.values()) resolve("later");
		this.#waiting.clear();
	}
}

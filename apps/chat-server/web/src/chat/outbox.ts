import { nanoid } from "nanoid";
import { type Client, Refusal, retryDelayMs, sleep } from "../api/client.js";
import type { Accepted } from "../api/types.js";
import { addToDraft, type Draft, discardDraft, readDraft } from "./drafts.js";
import { ifPossible } from "./storage.js";

const CONVERSATION_DELETED = 410;

export interface Message extends Required<Draft> {
	conversationId: string | null;
}

export interface Outgoing extends Message {
	/** Why it is taking more than one try. */
	trouble?: Error;
	/** Why it went back to its box. */
	refusal?: Refusal;
}

interface Parts {
	client: Client;
	user: string;
	onAccepted(): void;
}

/**
 * The messages that the server has yet to take. Each is posted until it says yes or no, whichever conversation is open,
 * and again after a reload. With no answer it may have arrived all the same, and its key makes asking again safe.
 */
export class Outbox {
	#messages: Outgoing[] = [];
	readonly #parts: Parts;
	readonly #prefix: string;
	readonly #listeners = new Set<() => void>();

	constructor(parts: Parts) {
		this.#parts = parts;
		this.#prefix = `fanmeter.outbox.${JSON.stringify(parts.user)}.`;
	}

	readonly list = (): Outgoing[] => this.#messages;

	readonly subscribe = (listener: () => void): (() => void) => {
		this.#listeners.add(listener);
		return () => this.#listeners.delete(listener);
	};

	/** Takes up what an earlier visit left. Gives a function that stops all sending, and leaves the rest for the next. */
	open(): () => void {
		const stored = ifPossible(() => Object.entries(localStorage)) ?? [];
		for (const [slot, json] of stored) if (slot.startsWith(this.#prefix)) void this.#deliver(JSON.parse(json), 1);
		const onStorage = ({ key, newValue }: StorageEvent): void => {
			const message = this.#messages.find((message) => this.#nameSlot(message) === key);
			if (message && newValue === null) this.#put(message, undefined);
		};
		addEventListener("storage", onStorage);
		return () => {
			removeEventListener("storage", onStorage);
			this.#messages = [];
		};
	}

	/** Gives the id of the conversation that took it, if one did. */
	send(message: Message): Promise<string | undefined> {
		ifPossible(() => localStorage.setItem(this.#nameSlot(message), JSON.stringify(message)));
		return this.#deliver(message, 0);
	}

	/** Stops trying, and puts the text back in its box. */
	recall(message: Message): void {
		this.drop(message);
		addToDraft({ user: this.#parts.user, conversationId: message.conversationId }, message);
	}

	drop(message: Message): void {
		ifPossible(() => localStorage.removeItem(this.#nameSlot(message)));
		this.#put(message, undefined);
	}

	/** For a conversation that is gone. */
	dropAll(conversationId: string): void {
		for (const message of this.#messages) if (message.conversationId === conversationId) this.drop(message);
	}

	async #deliver(message: Message, earlierTries: number): Promise<string | undefined> {
		this.#put(message, message);
		for (let tries = earlierTries; this.#holds(message); tries++) {
			try {
				return await this.#post(message);
			} catch (error) {
				if (!this.#holds(message)) break;
				// A 503 says to try again, and says nothing of an earlier try. After a 401 it waits for the next sign-in.
				if (error instanceof Refusal && ![401, 503].includes(error.status))
					return this.#refuse(message, error, tries === 0);
				this.#put(message, { ...message, trouble: error as Error });
				await sleep(retryDelayMs(tries, error));
			}
		}
		return undefined;
	}

	async #post(message: Message): Promise<string> {
		const { client, user, onAccepted } = this.#parts;
		const { conversationId, text, idempotency_key } = message;
		const path = conversationId ? `conversations/${conversationId}/messages` : "messages";
		const headers = { "idempotency-key": idempotency_key };
		const accepted = await client.json<Accepted>(path, { method: "POST", body: { text }, headers });
		this.drop(message);
		// It was recalled, and had arrived after all.
		if (readDraft({ user, conversationId }).idempotency_key === idempotency_key) discardDraft({ user, conversationId });
		onAccepted();
		return accepted.conversation_id;
	}

	async #refuse(message: Message, refusal: Refusal, isFirstTry: boolean): Promise<string | undefined> {
		if (refusal.status === CONVERSATION_DELETED) {
			this.drop(message);
			// Only a new press of Send asks for that conversation again.
			return isFirstTry ? this.send({ ...message, idempotency_key: nanoid() }) : undefined;
		}
		this.recall(message);
		this.#put(message, { ...message, refusal });
		return undefined;
	}

	#holds({ idempotency_key }: Message): boolean {
		return this.#messages.some((held) => held.idempotency_key === idempotency_key && !held.refusal);
	}

	#put({ idempotency_key }: Message, next: Outgoing | undefined): void {
		const at = this.#messages.findIndex((held) => held.idempotency_key === idempotency_key);
		this.#messages = this.#messages.toSpliced(at === -1 ? Infinity : at, 1, ...(next ? [next] : []));
		for (const listener of this.#listeners) listener();
	}

	#nameSlot({ idempotency_key }: Message): string {
		return this.#prefix + idempotency_key;
	}
}

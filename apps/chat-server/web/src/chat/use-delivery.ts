import { useEffect, useEffectEvent, useState } from "react";
import { Refusal, retryDelayMs, sleep } from "../api/client.js";
import { useClient, useRefresh } from "../api/queries.js";
import type { Accepted } from "../api/types.js";
import type { Message } from "./drafts.js";

interface Handlers {
	/** Either may come after the component has gone. */
	onAccepted(message: Message, conversationId: string, isInView: boolean): void;
	onRefused(message: Message, refusal: Refusal): void;
}

/**
 * Posts a message until the server says yes or no. With no answer, it may have arrived all the same, and its key makes
 * asking again safe. Gives what went wrong with the last try.
 */
export function useDelivery(
	message: Message | undefined,
	conversationId: string | null,
	handlers: Handlers,
): Error | null {
	const [client, refresh] = [useClient(), useRefresh()];
	const [trouble, setTrouble] = useState<Error | null>(null);
	const deliver = useEffectEvent(async (left: AbortSignal): Promise<void> => {
		const path = conversationId ? `conversations/${conversationId}/messages` : "messages";
		for (let failures = 0; message && !left.aborted; failures++) {
			const headers = { "idempotency-key": message.idempotency_key };
			try {
				const accepted = await client.json<Accepted>(path, { method: "POST", body: { text: message.text }, headers });
				void refresh();
				return handlers.onAccepted(message, accepted.conversation_id, !left.aborted);
			} catch (error) {
				// A 503 says to try again, and says nothing of an earlier try.
				if (error instanceof Refusal && error.status !== 503) return handlers.onRefused(message, error);
				if (!left.aborted) setTrouble(error as Error);
				await sleep(retryDelayMs(failures, error));
			}
		}
	});
	const key = message?.idempotency_key;
	useEffect(() => {
		if (key === undefined) return;
		const leave = new AbortController();
		void deliver(leave.signal);
		return () => {
			leave.abort();
			setTrouble(null);
		};
	}, [key]);
	return trouble;
}

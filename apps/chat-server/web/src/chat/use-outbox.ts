import { useMutation } from "@tanstack/react-query";
import { nanoid } from "nanoid";
import { useState } from "react";
import useLocalStorageState, { type LocalStorageState } from "use-local-storage-state";
import { type Client, Refusal } from "../api/client.js";
import { useClient, useRefresh } from "../api/queries.js";
import type { Accepted, Conversation } from "../api/types.js";

interface Draft {
	text: string;
	/** Stays the same until the text changes, so that sending again after a lost answer starts no second run. */
	idempotency_key: string;
	/** The conversation that an unanswered first message went to. */
	conversation_id?: string;
}

interface Outbox {
	text: string;
	sending: boolean;
	error: Error | null;
	edit(text: string): void;
	send(): void;
}

interface Options {
	user: string;
	/** Null for the first message of a conversation. */
	conversationId: string | null;
	onSent(conversationId: string): void;
}

export function useStoredDraft(user: string, conversationId: string | null): LocalStorageState<Draft | undefined> {
	return useLocalStorageState<Draft>(`fanmeter.draft.${user}.${conversationId ?? "new"}`);
}

/** The message being written. It stays in the browser's storage until the server has accepted it. */
export function useOutbox({ user, conversationId, onSent }: Options): Outbox {
	const [draft, save, { removeItem }] = useStoredDraft(user, conversationId);
	return useDelivery({ conversationId, onSent }, draft, (next) => (next ? save(next) : removeItem()));
}

/** Sends a fixed text as a new conversation, and leaves the user's own draft alone. */
export function useFixedOutbox(text: string, onSent: Options["onSent"]): Outbox {
	const [draft, save] = useState<Draft | undefined>(() => ({ text, idempotency_key: nanoid() }));
	return useDelivery({ conversationId: null, onSent }, draft, save);
}

function useDelivery(
	{ conversationId, onSent }: Omit<Options, "user">,
	draft: Draft | undefined,
	save: (draft: Draft | undefined) => void,
): Outbox {
	const client = useClient();
	const { mutate, isPending, error, reset } = useMutation({
		mutationFn: (sent: Draft) => (conversationId ? post(client, conversationId, sent) : start(client, sent, save)),
		onSuccess: () => save(undefined),
		onSettled: useRefresh(),
	});
	return {
		text: draft?.text ?? "",
		sending: isPending,
		error,
		edit: (text) => {
			reset();
			save(text ? { ...draft, text, idempotency_key: nanoid() } : undefined);
		},
		send: () => {
			if (draft && !isPending) mutate(draft, { onSuccess: onSent });
		},
	};
}

async function post(client: Client, conversationId: string, { text, idempotency_key }: Draft): Promise<string> {
	await client.json<Accepted>(`conversations/${conversationId}/messages`, {
		method: "POST",
		body: { text },
		headers: { "idempotency-key": idempotency_key },
	});
	return conversationId;
}

async function start(client: Client, draft: Draft, save: (draft: Draft) => void): Promise<string> {
	const id = draft.conversation_id ?? (await client.json<Conversation>("conversations", { method: "POST" })).id;
	save({ ...draft, conversation_id: id });
	try {
		return await post(client, id, draft);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		// Only a conversation made just now is known to be empty. If it cannot be removed, the next try uses it.
		const removal = draft.conversation_id ? null : client.fetch(`conversations/${id}`, { method: "DELETE" });
		if ((await removal?.catch(() => null)) || error.status === 404) save({ ...draft, conversation_id: undefined });
		throw error;
	}
}

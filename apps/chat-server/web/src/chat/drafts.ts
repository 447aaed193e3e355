import { useSyncExternalStore } from "react";

export interface Message {
	text: string;
	/** Stays the same until the text changes, so that sending it again starts no second run. */
	idempotency_key: string;
}

export interface Draft extends Partial<Message> {
	/** The message before this one, which has left the box and which the server has not yet answered. */
	sent?: Message;
}

export interface Place {
	user: string;
	/** Null for the first message of a conversation. */
	conversationId: string | null;
}

// A send may end after its box has left the page, so drafts are kept outside React, and in storage as far as that works.
const drafts = new Map<string, Draft>();
const listeners = new Set<() => void>();

const nameSlot = ({ user, conversationId }: Place): string => `fanmeter.draft.${user}.${conversationId ?? "new"}`;

addEventListener("storage", ({ key }) => {
	if (key === null) drafts.clear();
	else drafts.delete(key);
	for (const listener of listeners) listener();
});

export function readDraft(place: Place): Draft {
	const slot = nameSlot(place);
	const draft: Draft = drafts.get(slot) ?? ifPossible(() => JSON.parse(localStorage.getItem(slot) ?? "{}")) ?? {};
	drafts.set(slot, draft);
	return draft;
}

export function changeDraft(place: Place, changes: Draft): void {
	const [slot, draft] = [nameSlot(place), { ...readDraft(place), ...changes }];
	drafts.set(slot, draft);
	ifPossible(() =>
		draft.text || draft.sent ? localStorage.setItem(slot, JSON.stringify(draft)) : localStorage.removeItem(slot),
	);
	for (const listener of listeners) listener();
}

export function discardDraft(place: Place): void {
	changeDraft(place, { text: "", sent: undefined });
}

/** Puts text ahead of what a box already holds. */
export function addToDraft(place: Place, { text, idempotency_key }: Partial<Message>): void {
	const later = readDraft(place).text;
	if (text)
		changeDraft(place, later ? { text: `${text}\n\n${later}`, idempotency_key: undefined } : { text, idempotency_key });
}

export function useDraft(place: Place): Draft {
	return useSyncExternalStore(subscribe, () => readDraft(place));
}

function subscribe(listener: () => void): () => void {
	listeners.add(listener);
	return () => listeners.delete(listener);
}

/** Storage throws when it is full or switched off. */
function ifPossible<Value>(use: () => Value): Value | undefined {
	try {
		return use();
	} catch {
		return undefined;
	}
}

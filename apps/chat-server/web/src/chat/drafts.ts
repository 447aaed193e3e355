import { useSyncExternalStore } from "react";
import { ifPossible } from "./storage.js";

export interface Draft {
	text: string;
	/** Of a message that came back to the box. It stays until the text changes, so sending it again starts no second run. */
	idempotency_key?: string;
}

export interface Place {
	user: string;
	/** Null for the first message of a conversation. */
	conversationId: string | null;
}

const NO_DRAFT: Draft = { text: "" };
const NEW = ".new";

// A send may end after its box has left the page, so drafts are kept outside React, and in storage as far as that works.
const drafts = new Map<string, Draft>();
const listeners = new Set<() => void>();

const nameSlot = ({ user, conversationId: id }: Place): string => `fanmeter.draft.${user}${id ? `.${id}` : NEW}`;
/** Each tab starts a conversation of its own, so that draft is the tab's. */
const storageOf = (slot: string): Storage => (slot.endsWith(NEW) ? sessionStorage : localStorage);

addEventListener("storage", ({ key }) => {
	if (key === null) drafts.clear();
	else if (!key.endsWith(NEW)) drafts.delete(key);
	for (const listener of listeners) listener();
});

// A tab that closes leaves its own draft for the next one that opens.
addEventListener("pagehide", () => {
	for (const [slot, draft] of drafts) {
		if (slot.endsWith(NEW) && draft.text) ifPossible(() => localStorage.setItem(slot, JSON.stringify(draft)));
	}
});

function load(slot: string): Draft {
	const [own, left] = [storageOf(slot).getItem(slot), localStorage.getItem(slot)];
	if (slot.endsWith(NEW) && left !== null && (own ?? left) === left) {
		sessionStorage.setItem(slot, left);
		localStorage.removeItem(slot);
	}
	return { ...NO_DRAFT, ...JSON.parse(own ?? left ?? "{}") };
}

export function readDraft(place: Place): Draft {
	const slot = nameSlot(place);
	const draft = drafts.get(slot) ?? ifPossible(() => load(slot)) ?? NO_DRAFT;
	drafts.set(slot, draft);
	return draft;
}

export function writeDraft(place: Place, draft: Draft): void {
	const slot = nameSlot(place);
	drafts.set(slot, draft);
	ifPossible(() =>
		draft.text ? storageOf(slot).setItem(slot, JSON.stringify(draft)) : storageOf(slot).removeItem(slot),
	);
	for (const listener of listeners) listener();
}

export function discardDraft(place: Place): void {
	writeDraft(place, NO_DRAFT);
}

/** Puts text ahead of what a box already holds. */
export function addToDraft(place: Place, { text, idempotency_key }: Draft): void {
	const later = readDraft(place).text;
	if (text) writeDraft(place, later ? { text: `${text}\n\n${later}` } : { text, idempotency_key });
}

export function useDraft(place: Place): Draft {
	return useSyncExternalStore(subscribe, () => readDraft(place));
}

function subscribe(listener: () => void): () => void {
	listeners.add(listener);
	return () => listeners.delete(listener);
}

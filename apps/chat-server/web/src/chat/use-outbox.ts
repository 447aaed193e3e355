import { nanoid } from "nanoid";
import { useRef, useState } from "react";
import { addToDraft, changeDraft, type Message, type Place, readDraft, useDraft } from "./drafts.js";
import { useDelivery } from "./use-delivery.js";

export interface Outbox {
	text: string;
	/** The text that is on its way. */
	sending: string | undefined;
	/** Why that is taking more than one try. */
	trouble: Error | null;
	/** Why the last message came back to the box. */
	refusal: Error | null;
	edit(text: string): void;
	send(): void;
	/** Stops trying, and puts the text back in the box. */
	recall(): void;
}

/** A message leaves the box at once, so that the next can be typed, and stays in storage until the server answers. */
export function useOutbox(place: Place, onSent: (conversationId: string) => void): Outbox {
	const { text = "", sent } = useDraft(place);
	const [refusal, setRefusal] = useState<Error | null>(null);
	// A message that an earlier visit left must not take the user anywhere.
	const sentFromHere = useRef<string>(undefined);
	/** False if another tab, or another try, has dealt with it. */
	const settle = ({ idempotency_key }: Message): boolean => {
		if (readDraft(place).sent?.idempotency_key !== idempotency_key) return false;
		changeDraft(place, { sent: undefined });
		return true;
	};
	const trouble = useDelivery(sent, place.conversationId, {
		onAccepted(message, conversationId, isInView) {
			settle(message);
			const typed = readDraft(place);
			// It was recalled, and had arrived after all.
			if (typed.idempotency_key === message.idempotency_key) changeDraft(place, { text: "" });
			if (!isInView || sentFromHere.current !== message.idempotency_key) return;
			if (place.conversationId === null) {
				addToDraft({ ...place, conversationId }, typed);
				changeDraft(place, { text: "" });
			}
			onSent(conversationId);
		},
		onRefused(message, reason) {
			if (settle(message)) addToDraft(place, message);
			setRefusal(reason);
		},
	});
	return {
		text,
		sending: sent?.text,
		trouble,
		refusal,
		edit(text) {
			setRefusal(null);
			changeDraft(place, { text, idempotency_key: undefined });
		},
		send() {
			const { text, idempotency_key = nanoid(), sent } = readDraft(place);
			if (sent || !text) return;
			sentFromHere.current = idempotency_key;
			setRefusal(null);
			changeDraft(place, { text: "", idempotency_key: undefined, sent: { text, idempotency_key } });
		},
		recall() {
			if (sent && settle(sent)) addToDraft(place, sent);
		},
	};
}

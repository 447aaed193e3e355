import { nanoid } from "nanoid";
import { useIsMounted } from "usehooks-ts";
import { addToDraft, discardDraft, type Place, readDraft, useDraft, writeDraft } from "./drafts.js";
import type { Outgoing } from "./outbox.js";
import { useOutbox } from "./outbox-context.js";

interface MessageBox {
	text: string;
	/** This box's messages that are on their way, or came back. */
	outgoing: Outgoing[];
	/** One at a time, so that they arrive in order. */
	isSending: boolean;
	edit(text: string): void;
	send(): Promise<void>;
}

/** A message leaves the box at once, so that the next can be typed. */
export function useMessageBox(place: Place, onSent: (conversationId: string) => void): MessageBox {
	const { text } = useDraft(place);
	const [outbox, messages] = useOutbox();
	const isMounted = useIsMounted();
	const outgoing = messages.filter(({ conversationId }) => conversationId === place.conversationId);
	const forgetRefusals = (): void => {
		for (const message of outgoing) if (message.refusal) outbox.drop(message);
	};
	return {
		text,
		outgoing,
		isSending: outgoing.some(({ refusal }) => !refusal),
		edit(text) {
			forgetRefusals();
			writeDraft(place, { text });
		},
		async send() {
			const { text, idempotency_key = nanoid() } = readDraft(place);
			if (!text) return;
			forgetRefusals();
			discardDraft(place);
			const conversationId = await outbox.send({ text, idempotency_key, conversationId: place.conversationId });
			if (conversationId === undefined || !isMounted()) return;
			if (place.conversationId === null) {
				addToDraft({ ...place, conversationId }, readDraft(place));
				discardDraft(place);
			}
			onSent(conversationId);
		},
	};
}

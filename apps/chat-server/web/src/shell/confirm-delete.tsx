import { plural } from "@fanmeter/metering/figures";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { isGone } from "../api/client.js";
import { useClient, useRefresh } from "../api/queries.js";
import type { Conversation } from "../api/types.js";
import { discardDraft } from "../chat/drafts.js";
import { useOutbox } from "../chat/outbox-context.js";
import { titleOf } from "../ui/figures.js";
import { Modal } from "../ui/modal.js";
import { Notice } from "../ui/notice.js";

interface Props {
	user: string;
	conversation: Conversation;
	onClose(): void;
	/** Called once the dialog has let go of the focus. */
	onDeleted(): void;
}

export function ConfirmDelete({ user, conversation, onClose, onDeleted }: Props): ReactNode {
	const [client, refresh] = [useClient(), useRefresh()];
	const [outbox] = useOutbox();
	const form = useRef<HTMLFormElement>(null);
	const { mutate, isPending, error } = useMutation({
		mutationFn: () =>
			client.fetch(`conversations/${conversation.id}`, { method: "DELETE" }).catch((error) => {
				if (!isGone(error)) throw error;
			}),
		onSuccess: () => {
			discardDraft({ user, conversationId: conversation.id });
			outbox.dropAll(conversation.id);
			form.current?.submit();
			onDeleted();
		},
		onSettled: () => void refresh(),
	});
	return (
		<Modal label="Delete this conversation?" className="confirm" onClose={onClose}>
			<h2>Delete this conversation?</h2>
			<p>
				“{titleOf(conversation)}” and its {plural(conversation.turn_count, "turn")} will be deleted. This cannot be
				undone.
				{conversation.active && " Its run will be stopped."}
			</p>
			{error && <Notice tone="error">Not deleted. {error.message}</Notice>}
			<form ref={form} method="dialog">
				<button type="submit" className="button">
					Keep
				</button>
				<button type="button" className="button danger" onClick={() => isPending || mutate()}>
					Delete
				</button>
			</form>
		</Modal>
	);
}

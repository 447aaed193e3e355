import { formatWhen, plural } from "@fanmeter/metering/figures";
import { StatusLabel } from "@fanmeter/viewer";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useConversations, useDelete } from "../api/queries.js";
import type { Conversation } from "../api/types.js";
import { conversationHref, HOME, useConversationId } from "../session/route.js";
import { formatStoredCost, titleOf } from "../ui/figures.js";
import { IconButton } from "../ui/icon-button.js";
import { Modal } from "../ui/modal.js";
import { Notice } from "../ui/notice.js";

export function ConversationList({ onNavigate }: { onNavigate(): void }): ReactNode {
	const { data, failureReason, hasNextPage, fetchNextPage } = useConversations();
	const openId = useConversationId();
	const [doomed, setDoomed] = useState<Conversation | null>(null);
	return (
		<div className="conversations">
			{data?.length === 0 && <p className="muted">No conversations yet.</p>}
			{!data && failureReason && <p className="muted">{failureReason.message}</p>}
			<ul>
				{data?.map((conversation) => (
					<li key={conversation.id}>
						<a
							href={conversationHref(conversation.id)}
							aria-current={conversation.id === openId ? "page" : undefined}
							onClick={onNavigate}
						>
							<span className="clip" dir="auto">
								{titleOf(conversation)}
							</span>
							<Facts conversation={conversation} />
						</a>
						<IconButton
							icon={Trash2}
							label={`Delete ${titleOf(conversation)}`}
							onClick={() => setDoomed(conversation)}
						/>
					</li>
				))}
			</ul>
			{hasNextPage && (
				<button type="button" className="button quiet" onClick={() => fetchNextPage()}>
					Show older
				</button>
			)}
			{doomed && <ConfirmDelete conversation={doomed} isOpen={doomed.id === openId} onClose={() => setDoomed(null)} />}
		</div>
	);
}

function Facts({ conversation }: { conversation: Conversation }): ReactNode {
	const { active, updated_at, simulated } = conversation;
	// A listed cost would trail the live one beside it.
	return (
		<span className="facts">
			{active ? <StatusLabel status="running" /> : <span>{formatWhen(updated_at)}</span>}
			{!active && <span>{formatStoredCost(conversation)}</span>}
			{!active && simulated && <span>simulated</span>}
		</span>
	);
}

function ConfirmDelete(props: { conversation: Conversation; isOpen: boolean; onClose(): void }): ReactNode {
	const { conversation, isOpen, onClose } = props;
	const { mutate, isPending, error } = useDelete(conversation.id);
	const onSuccess = (): void => {
		if (isOpen) location.replace(HOME);
		onClose();
	};
	return (
		<Modal label="Delete this conversation?" className="confirm" onClose={onClose}>
			<h2>Delete this conversation?</h2>
			<p>
				“{titleOf(conversation)}” and its {plural(conversation.turn_count, "turn")} will be gone for good.
				{conversation.active && " Its run will be stopped."}
			</p>
			{error && <Notice tone="error">Not deleted. {error.message}</Notice>}
			<form method="dialog">
				<button type="submit" className="button">
					Keep
				</button>
				<button type="button" className="button danger" onClick={() => isPending || mutate(undefined, { onSuccess })}>
					Delete
				</button>
			</form>
		</Modal>
	);
}

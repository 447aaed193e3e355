import { formatWhen } from "@fanmeter/metering/figures";
import { StatusLabel } from "@fanmeter/viewer";
import { Hand, Trash2 } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useDebounceValue } from "usehooks-ts";
import { useConversations } from "../api/queries.js";
import type { Conversation } from "../api/types.js";
import { conversationHref, HOME, useRoute } from "../session/route.js";
import { formatStoredCost, titleOf } from "../ui/figures.js";
import { highlightTerms } from "../ui/highlight.js";
import { IconButton } from "../ui/icon-button.js";
import { ConfirmDelete } from "./confirm-delete.js";
import { useSearch } from "./search.js";

const TYPING_PAUSE_MS = 200;

export function ConversationList({ user, onNavigate }: { user: string; onNavigate(): void }): ReactNode {
	const { text, terms, change } = useSearch();
	const [search] = useDebounceValue(text.trim(), TYPING_PAUSE_MS);
	const { data, failureReason, hasNextPage, fetchNextPage, isPlaceholderData } = useConversations(search);
	const { id: openId } = useRoute();
	const [doomed, setDoomed] = useState<{ conversation: Conversation; index: number } | null>(null);
	const [box, list] = [useRef<HTMLInputElement>(null), useRef<HTMLUListElement>(null)];
	const listLinks = (): HTMLAnchorElement[] => [...(list.current?.querySelectorAll("a") ?? [])];
	useLayoutEffect(() => void highlightTerms("excerpts", list.current?.querySelectorAll(".match") ?? [], terms));

	// Each of these takes away the button that has the focus, so the nearest link gets it.
	const showOlder = (): void => {
		listLinks().at(-1)?.focus();
		void fetchNextPage();
	};
	const onDeleted = (id: string, index: number): void => {
		const others = listLinks().filter(({ hash }) => !hash.includes(id));
		(others[index] ?? others.at(-1) ?? box.current)?.focus();
		if (id === openId) location.replace(HOME);
	};
	return (
		<>
			<input
				ref={box}
				type="search"
				className="search"
				aria-label="Search conversations"
				placeholder="Search"
				maxLength={200}
				value={text}
				onChange={({ target }) => change(target.value)}
			/>
			<div className="conversations">
				<p className="muted" aria-live="polite">
					{(!data || isPlaceholderData) && failureReason?.message}
					{data?.length === 0 && !isPlaceholderData && (search ? "Nothing matches." : "No conversations yet.")}
				</p>
				<ul ref={list}>
					{data?.map((conversation, index) => (
						<li key={conversation.id}>
							<a
								href={conversationHref(conversation.id, conversation.match?.turn)}
								aria-current={conversation.id === openId ? "page" : undefined}
								onClick={onNavigate}
							>
								<Summary conversation={conversation} />
							</a>
							<IconButton
								icon={Trash2}
								label={`Delete ${titleOf(conversation)}`}
								onClick={() => setDoomed({ conversation, index })}
							/>
						</li>
					))}
				</ul>
				{hasNextPage && (
					<button type="button" className="button quiet" onClick={showOlder}>
						Show older
					</button>
				)}
			</div>
			{doomed && (
				<ConfirmDelete
					user={user}
					conversation={doomed.conversation}
					onClose={() => setDoomed(null)}
					onDeleted={() => onDeleted(doomed.conversation.id, doomed.index)}
				/>
			)}
		</>
	);
}

function Summary({ conversation }: { conversation: Conversation }): ReactNode {
	return (
		<>
			<span className="clip" dir="auto">
				{titleOf(conversation)}
			</span>
			{conversation.match && (
				<span className="match muted" dir="auto">
					{conversation.match.excerpt}
				</span>
			)}
			<span className="facts">
				<Facts conversation={conversation} />
			</span>
		</>
	);
}

function Facts({ conversation }: { conversation: Conversation }): ReactNode {
	const { active, needs_approval, updated_at, simulated } = conversation;
	if (needs_approval) {
		return (
			<span className="status attention">
				<Hand /> Needs your approval
			</span>
		);
	}
	// A listed cost would trail the live one beside it.
	if (active) return <StatusLabel status="running" />;
	return (
		<>
			<span>{formatWhen(updated_at)}</span>
			<span>{formatStoredCost(conversation)}</span>
			{simulated && <span>simulated</span>}
		</>
	);
}

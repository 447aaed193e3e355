import { type ReactNode, useEffect, useState } from "react";
import { isPassing } from "../api/client.js";
import { useConversation } from "../api/queries.js";
import type { Me } from "../api/types.js";
import { HOME, useRoute } from "../session/route.js";
import { TopBar } from "../shell/top-bar.js";
import { addToDraft, discardDraft, useDraft } from "./drafts.js";
import { useOutbox } from "./outbox-context.js";
import { firstTurnLoaded } from "./use-turns.js";
import { Workspace } from "./workspace.js";

interface Props {
	id: string;
	me: Me;
	menu: ReactNode;
}

export function ConversationView({ id, me, menu }: Props): ReactNode {
	const { data, error, failureReason, hasNextPage, fetchNextPage, isFetching } = useConversation(id);
	const { turn } = useRoute();
	// A new turn pushes the oldest off the pages that are loaded. What was on show stays until they reach back to it again.
	const [shown, show] = useState(data);
	const hasLostTurns = data && shown && firstTurnLoaded(data) > firstTurnLoaded(shown);
	if (data !== shown && !hasLostTurns) show(data);
	// A search may lead to an earlier page, and behind a long queue the turn that is running is on one.
	const goesBack =
		data && (hasLostTurns || data.turns[0]?.status === "queued" || (turn !== null && turn < firstTurnLoaded(data)));
	const needsEarlier = hasNextPage && !isFetching && !error && goesBack;
	useEffect(() => {
		if (needsEarlier && data) fetchNextPage();
	}, [needsEarlier, data, fetchNextPage]);
	if (error && !isPassing(error)) return <Missing id={id} me={me} menu={menu} />;
	if (shown)
		return <Workspace conversation={shown} me={me} menu={menu} onEarlier={hasNextPage ? fetchNextPage : null} />;
	return (
		<>
			<TopBar menu={menu} title="Loading…" simulated={me.simulated} />
			<p className="splash">{failureReason?.message}</p>
		</>
	);
}

function Missing({ id, me, menu }: Props): ReactNode {
	const place = { user: me.user, conversationId: id };
	const { text } = useDraft(place);
	const [outbox] = useOutbox();
	const takeAlong = (): void => {
		addToDraft({ ...place, conversationId: null }, { text });
		discardDraft(place);
		outbox.dropAll(id);
	};
	return (
		<>
			<TopBar menu={menu} title="Not found" simulated={false} />
			<div className="splash">
				<p>This conversation was deleted, or belongs to someone else.</p>
				{text && <textarea className="unsent" aria-label="Your unsent message" readOnly value={text} />}
				<a className="button" href={HOME} onClick={takeAlong}>
					{text ? "Start a new one with this message" : "Start a new one"}
				</a>
			</div>
		</>
	);
}

import { type ReactNode, useEffect } from "react";
import { isPassing } from "../api/client.js";
import { useConversation } from "../api/queries.js";
import type { Me } from "../api/types.js";
import { HOME } from "../session/route.js";
import { TopBar } from "../shell/top-bar.js";
import { useStoredDraft } from "./use-outbox.js";
import { Workspace } from "./workspace.js";

interface Props {
	id: string;
	me: Me;
	menu: ReactNode;
}

export function ConversationView({ id, me, menu }: Props): ReactNode {
	const { data, error, failureReason, hasNextPage, fetchNextPage, isFetching } = useConversation(id);
	// Behind a long queue, the turn that is running is on an earlier page.
	const queueGoesBack = hasNextPage && !isFetching && !error && data?.turns[0]?.status === "queued";
	useEffect(() => {
		if (queueGoesBack) fetchNextPage();
	}, [queueGoesBack, fetchNextPage]);
	if (error && !isPassing(error)) return <Missing id={id} me={me} menu={menu} />;
	if (data) return <Workspace conversation={data} me={me} menu={menu} onEarlier={hasNextPage ? fetchNextPage : null} />;
	return (
		<>
			<TopBar menu={menu} title="Loading…" simulated={me.simulated} />
			<p className="splash">{failureReason?.message}</p>
		</>
	);
}

function Missing({ id, me, menu }: Props): ReactNode {
	const [draft] = useStoredDraft(me.user, id);
	return (
		<>
			<TopBar menu={menu} title="Not found" simulated={false} />
			<div className="splash">
				<p>This conversation was deleted, or belongs to someone else.</p>
				{draft && <textarea className="unsent" aria-label="Your unsent message" readOnly value={draft.text} />}
				<a className="button" href={HOME}>
					Start a new one
				</a>
			</div>
		</>
	);
}

import { shorten } from "@fanmeter/metering/figures";
import { createContext, type ReactNode, use, useEffect, useMemo, useSyncExternalStore } from "react";
import { useClient, useRefresh } from "../api/queries.js";
import { conversationHref, HOME, useRoute } from "../session/route.js";
import { Notice } from "../ui/notice.js";
import { Outbox, type Outgoing } from "./outbox.js";

const OutboxContext = createContext<Outbox | null>(null);

export function OutboxProvider({ user, children }: { user: string; children: ReactNode }): ReactNode {
	const [client, refresh] = [useClient(), useRefresh()];
	const outbox = useMemo(() => new Outbox({ client, user, onAccepted: refresh }), [client, user, refresh]);
	useEffect(() => outbox.open(), [outbox]);
	return <OutboxContext value={outbox}>{children}</OutboxContext>;
}

export function useOutbox(): [Outbox, Outgoing[]] {
	const outbox = use(OutboxContext) as Outbox;
	return [outbox, useSyncExternalStore(outbox.subscribe, outbox.list)];
}

/** For the messages whose own box is not in view. */
export function UnsentElsewhere(): ReactNode {
	const [, messages] = useOutbox();
	const { id } = useRoute();
	return messages
		.filter(({ conversationId, trouble, refusal }) => conversationId !== id && (trouble || refusal))
		.map(({ conversationId, idempotency_key, text, refusal }) => (
			<Notice key={idempotency_key} tone={refusal ? "error" : "warning"}>
				“<bdi>{shorten(text, 40)}</bdi>” {refusal ? `was not sent. ${refusal.message}` : "is still being sent."}{" "}
				<a className="link" href={conversationId ? conversationHref(conversationId) : HOME}>
					Go to it
				</a>
			</Notice>
		));
}

import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Memory } from "../parts/kept.js";
import { Addresses, type Place } from "../parts/links.js";
import { inertLine, lastFolder } from "../parts/text.js";
import { CallLoader } from "../run/call-list.js";
import { AgentPage } from "./agent-page.js";
import { useApi } from "./api.js";
import { Crumbs } from "./crumbs.js";
import { HistoryPage } from "./history-page.js";
import { PeriodPicker } from "./period-picker.js";
import { findMemory, selectionOf, toAddress, usePlace } from "./place.js";
import { SessionPage } from "./session-page.js";
import { LoadedCallText, SessionId } from "./text.js";

export function App(): ReactNode {
	const place = usePlace();
	const { session, agent } = place;
	const page = toAddress({ session, agent });
	// A link keeps the period, the person and the project, and one to an agent keeps the session.
	const address = (to: Place): string => toAddress({ ...selectionOf(place), ...(to.agent && { session }), ...to });
	return (
		<Addresses value={address}>
			<header className="top">
				<a className="brand" href={address({})}>
					<strong>fanmeter</strong>
				</a>
				{!session && <Narrowing place={place} />}
				{!session && <PeriodPicker place={place} />}
			</header>
			<main>
				<Memory key={page} value={findMemory(page)}>
					{session ? <Session session={session} place={place} /> : <History place={place} />}
				</Memory>
			</main>
		</Addresses>
	);
}

/** The person and the project that the page keeps to, each a link that lets go of it. */
function Narrowing({ place }: { place: Place }): ReactNode {
	return (["user", "project"] as const).map((field) => {
		const name = place[field];
		return (
			name && (
				<a
					key={field}
					className="chip"
					href={toAddress({ ...place, [field]: undefined })}
					aria-label={`Show every ${field}, not only ${inertLine(name)}`}
				>
					<bdi>{lastFolder(inertLine(name))}</bdi> ×
				</a>
			)
		);
	});
}

function History({ place }: { place: Place }): ReactNode {
	const meter = useApi("meter", selectionOf(place));
	return (
		<Loaded query={meter} waiting="Reading your history. The first time takes longest, because it builds the index.">
			{(answer, isCurrent) => <HistoryPage {...answer} place={place} isCurrent={isCurrent} />}
		</Loaded>
	);
}

function Session({ session, place }: { session: string; place: Place }): ReactNode {
	const progress = useApi("progress", { session });
	const whole = useApi("session", { session }, ({ reading }) => reading >= (progress.data?.reading ?? 0));
	const answer = whole.data && progress.data && { whole: whole.data, progress: progress.data };
	const query = {
		data: answer,
		error: progress.error ?? whole.error,
		isSuccess: progress.isSuccess && !whole.isError,
		isPlaceholderData: false,
	};
	return (
		<SessionId value={session}>
			<CallLoader value={LoadedCallText}>
				{!answer && <Crumbs trail={[{ to: {}, name: "History" }]} here="Session" />}
				<Loaded query={query} waiting="Reading the session…">
					{(answer, isCurrent) => {
						const props = { id: session, ...answer, isCurrent };
						return place.agent ? (
							<AgentPage {...props} agentId={place.agent} />
						) : (
							<SessionPage {...props} place={place} />
						);
					}}
				</Loaded>
			</CallLoader>
		</SessionId>
	);
}

type Query<Answer> = Pick<UseQueryResult<Answer>, "data" | "error" | "isSuccess" | "isPlaceholderData">;

interface LoadedProps<Answer> {
	query: Query<Answer>;
	waiting: string;
	children(answer: Answer, isCurrent: boolean): ReactNode;
}

/** What was last read stays on show under an error. */
function Loaded<Answer>({ query, waiting, children }: LoadedProps<Answer>): ReactNode {
	const { data, isPlaceholderData } = query;
	const error = useLastError(query);
	return (
		<>
			{error && (
				<p className="callout bad" role="alert">
					{error.message}
				</p>
			)}
			{data && <div aria-busy={isPlaceholderData}>{children(data, !error)}</div>}
			{!data && !error && (
				<p className="waiting" role="status">
					{waiting}
				</p>
			)}
		</>
	);
}

/** A query with no data forgets its error each time that it asks again, and the message would flicker. */
function useLastError({ error, isSuccess }: Query<unknown>): Error | null {
	const [last, keep] = useState(error);
	const current = isSuccess ? null : (error ?? last);
	if (current !== last) keep(current);
	return current;
}

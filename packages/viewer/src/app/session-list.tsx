import type { Meter } from "@fanmeter/metering";
import { formatBucketCost, formatCount, formatWhen, plural } from "@fanmeter/metering/figures";
import { max } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { BarTrack } from "../charts/bars.js";
import { Swatches } from "../charts/chart.js";
import { listSessions, type Session, splitSession } from "../history/sessions.js";
import { Section } from "../parts/layout.js";
import { Link, type Place } from "../parts/links.js";
import { usePaged } from "../parts/paged.js";
import { inertLine, lastFolder } from "../parts/text.js";
import { replacePlace } from "./place.js";
import { useNow } from "./use-now.js";

const ACTIVE_MS = 2 * 60_000;
const ORDERS = [
	{ sort: undefined, name: "Dearest", by: ({ cost_usd }: Session) => cost_usd },
	{ sort: "latest", name: "Latest", by: ({ last_time }: Session) => last_time ?? 0 },
	{ sort: "subagent-cost", name: "Subagents' cost", by: ({ subagent_cost_usd }: Session) => subagent_cost_usd },
	{ sort: "subagents", name: "Most subagents", by: ({ subagents }: Session) => subagents },
] as const;

function matches({ title, project, id, source, user }: Session, words: string[]): boolean {
	const text = [title, project, id, source, user].join("\n").toLowerCase();
	return words.every((word) => text.includes(word));
}

export interface HistoryProps {
	meter: Meter;
	place: Place;
	/** False once the server has stopped answering. */
	isCurrent: boolean;
}

export function SessionList({ meter, place, isCurrent }: HistoryProps): ReactNode {
	const all = useMemo(() => listSessions(meter), [meter]);
	const now = useNow(10_000);
	const order = ORDERS.find(({ sort }) => sort === place.sort) ?? ORDERS[0];
	const words = place.search?.toLowerCase().split(/\s+/) ?? [];
	const isActive = ({ last_time }: Session): boolean => isCurrent && Math.abs(now - (last_time ?? 0)) < ACTIVE_MS;
	const found = all
		.filter((session) => matches(session, words))
		.sort((a, b) => Number(isActive(b)) - Number(isActive(a)) || order.by(b) - order.by(a));
	const { shown, rest } = usePaged(found, "sessions", 12);
	const dearest = max(found, ({ cost_usd }) => cost_usd) || 1;
	const mixed = all.some(({ simulated }) => !simulated);
	return (
		<Section title="Sessions">
			<div className="list-tools">
				<input
					type="search"
					aria-label="Search sessions"
					placeholder="Search by title, project, client or id"
					value={place.search ?? ""}
					onChange={({ target }) => replacePlace({ ...place, search: target.value })}
				/>
				<span className="choices">
					{ORDERS.map(({ sort, name }) => (
						<button
							key={name}
							type="button"
							aria-pressed={sort === order.sort}
							onClick={() => replacePlace({ ...place, sort })}
						>
							{name}
						</button>
					))}
				</span>
			</div>
			<p className="note" role="status">
				{place.search &&
					(found.length > 0
						? `${formatCount(found.length)} of ${plural(all.length, "session")}`
						: "No session matches.")}
			</p>
			{found[0] && (
				<p className="legend">
					<Swatches series={splitSession(found[0])} />
				</p>
			)}
			<ol className="sessions">
				{shown.map((session) => (
					<li key={session.id}>
						<span className="clip title">
							<Link to={{ session: session.id }}>
								<bdi>{inertLine(session.title ?? "") || inertLine(session.id)}</bdi>
							</Link>
						</span>
						<span className="facts">
							{isActive(session) && <span className="live">Active now</span>}
							{listFacts(session, mixed).map((fact) => fact && <span key={fact}>{inertLine(fact)}</span>)}
						</span>
						<BarTrack parts={splitSession(session)} longest={dearest} />
						<span className="right">{formatBucketCost(session)}</span>
					</li>
				))}
			</ol>
			{rest}
		</Section>
	);
}

function listFacts(
	{ user, project, source, last_time, subagents, messages, simulated }: Session,
	mixed: boolean,
): (string | false | null)[] {
	const facts = [
		last_time !== null && formatWhen(last_time),
		user ?? null,
		project && lastFolder(project),
		source,
		plural(messages, "request"),
		subagents > 0 && plural(subagents, "subagent"),
		mixed && simulated && "simulated",
	];
	return [...new Set(facts)];
}

import type { SessionHeader } from "@fanmeter/events";
import { UNATTRIBUTED } from "../settle/charge.js";
import { addBucket, type Bucket, emptyBucket } from "./bucket.js";
import type { OwnedCell, Subagent } from "./cells.js";
import { UNKNOWN } from "./days.js";
import { byKey, Split } from "./split.js";

export interface SessionBucket extends Bucket {
	project: string | null;
	source: string;
	user?: string;
	/** Its name in the client, or else the start of its first prompt. */
	title: string | null;
	simulated: boolean;
	first_time: number | null;
	last_time: number | null;
	subagents: number;
	subagent_cost_usd: number;
}

/** Every split sums to `totals`. Days are in order, and all else is dearest first. */
export interface Splits {
	/** True if any of the usage was. `by_session` says which. */
	simulated: boolean;
	totals: Bucket;
	by_source: Record<string, Bucket>;
	by_agent_type: Record<string, Bucket>;
	by_thread: Record<string, Bucket>;
	by_model: Record<string, Bucket>;
	by_day: Record<string, Bucket>;
	by_day_and_agent_type: Record<string, Record<string, Bucket>>;
	/** A repository's worktrees are one project. */
	by_project: Record<string, Bucket>;
	/** Only an export says whose a session is. */
	by_user: Record<string, Bucket>;
	by_session: Record<string, SessionBucket>;
	dearest_agents: (Bucket & Subagent)[];
	/** `share` is of all dollars, and `first_request_share` of the subagents'. */
	subagents: {
		agents: number;
		cost_usd: number;
		share: number | null;
		first_request_cost_usd: number;
		first_request_share: number | null;
		first_request_lower_bound: boolean;
	};
	sessions: number;
	unpriced_models: string[];
}

export class Tally {
	readonly byAgentType = new Split();
	readonly byThread = new Split();
	readonly byModel = new Split();
	readonly #byDay = new Map<string, Split>();
	readonly #bySource = new Split();
	readonly #byProject = new Split();
	readonly #byUser = new Split();
	readonly #bySession = new Map<string, SessionBucket>();
	readonly #byAgent = new Split<Subagent>();
	readonly #totals = emptyBucket();
	readonly #unpriced = new Set<string>();
	readonly #shortThreads = new Set<string>();
	#agents = 0;
	#firstRequestsUsd = 0;
	#firstRequestsShort = false;

	constructor() {
		for (const thread of ["main", "subagent", "upkeep"]) this.byThread.add(thread, emptyBucket());
	}

	addCell({ session, subagent, first_time, last_time, cell }: OwnedCell): void {
		this.addDay(session, cell.day, cell.agent_type, cell, last_time);
		this.byAgentType.add(cell.agent_type, cell, cell.share_lower_bound);
		this.addThread(session, cell.thread, cell);
		this.byModel.add(cell.model, cell);
		if (subagent) this.#byAgent.add(subagent, cell, cell.share_lower_bound);
		if (cell.share_lower_bound) this.#shortThreads.add(cell.thread);
		if (cell.unpriced) this.#unpriced.add(cell.model);
		const ofSession = this.#sessionBucket(session);
		ofSession.subagents += cell.agents;
		if (first_time) ofSession.first_time = Math.min(first_time, ofSession.first_time ?? first_time);
		this.#agents += cell.agents;
		this.#firstRequestsUsd += cell.first_request_cost_usd;
		this.#firstRequestsShort ||= cell.first_request_lower_bound;
	}

	/** Adds to the totals too. The caller adds the same usage to the splits by agent type, thread and model. */
	addDay(session: SessionHeader, day: string, agentType: string, part: Bucket, time: number | null): void {
		const split = this.#byDay.get(day) ?? new Split();
		this.#byDay.set(day, split);
		split.add(agentType, part);
		this.#byProject.add(session.repository ?? session.project ?? UNKNOWN, part);
		this.#byUser.add(session.user ?? UNKNOWN, part);
		this.#bySource.add(session.source ?? UNKNOWN, part);
		addBucket(this.#totals, part);
		const bucket = this.#sessionBucket(session);
		addBucket(bucket, part);
		if (time !== null) bucket.last_time = Math.max(time, bucket.last_time ?? time);
	}

	addThread(session: SessionHeader, thread: string, part: Bucket): void {
		this.byThread.add(thread, part);
		if (thread === "subagent") this.#sessionBucket(session).subagent_cost_usd += part.cost_usd;
	}

	splits(dearestAgents: number): Splits {
		if (this.byThread.buckets.has(UNATTRIBUTED))
			for (const thread of this.#shortThreads) this.byThread.add(thread, emptyBucket(), true);
		const days = byKey(this.#byDay);
		const byDay = new Split();
		for (const [day, split] of days) for (const bucket of split.buckets.values()) byDay.add(day, bucket);
		const sessions = [...this.#bySession].sort(([, a], [, b]) => b.cost_usd - a.cost_usd);
		const cost = this.byThread.buckets.get("subagent")?.cost_usd ?? 0;
		return {
			simulated: sessions.some(([, { simulated }]) => simulated),
			totals: this.#totals,
			by_source: this.#bySource.toRecord(),
			by_agent_type: this.byAgentType.toRecord(),
			by_thread: this.byThread.toRecord(),
			by_model: this.byModel.toRecord(),
			by_day: Object.fromEntries(byDay.buckets),
			by_day_and_agent_type: Object.fromEntries(days.map(([day, split]) => [day, split.toRecord()])),
			by_project: this.#byProject.toRecord(),
			by_user: this.#byUser.toRecord(),
			by_session: Object.fromEntries(sessions),
			dearest_agents: this.#byAgent
				.dearestFirst()
				.slice(0, dearestAgents)
				.map(([subagent, bucket]) => ({ ...subagent, ...bucket })),
			subagents: {
				agents: this.#agents,
				cost_usd: cost,
				share: this.#totals.cost_usd > 0 ? cost / this.#totals.cost_usd : null,
				first_request_cost_usd: this.#firstRequestsUsd,
				first_request_share: cost > 0 ? this.#firstRequestsUsd / cost : null,
				first_request_lower_bound: this.#firstRequestsShort,
			},
			sessions: sessions.length,
			unpriced_models: [...this.#unpriced].sort(),
		};
	}

	#sessionBucket({ id, project, repository, source = UNKNOWN, title, simulated, user }: SessionHeader): SessionBucket {
		const bucket: SessionBucket =
			this.#bySession.get(id) ??
			Object.assign(emptyBucket(), {
				project: repository ?? project,
				source,
				title: null,
				simulated,
				first_time: null,
				last_time: null,
				subagents: 0,
				subagent_cost_usd: 0,
			});
		if (user !== undefined) bucket.user = user;
		bucket.title ??= title ?? null;
		bucket.simulated ||= simulated;
		this.#bySession.set(id, bucket);
		return bucket;
	}
}

import { LIFETIME_MS, type Lifetime } from "@fanmeter/metering";
import { formatCount, plural } from "@fanmeter/metering/figures";
import type { Change, Scope } from "../../recommend/types.js";
import { total } from "../../sums.js";
import {
	countRequests,
	FEWEST_CASES,
	FEWEST_REQUESTS,
	groupByType,
	listMainThreads,
	listTerms,
	shareOfRequests,
	sumRequests,
} from "../evidence.js";
import { copyTerms, type PackedThread, type Request } from "../packed.js";
import { changeTerms, HIT } from "../requests.js";
import type { Candidate, ChangeKind, History, Replay } from "../types.js";

/** One setting for all subagents is advised if it gets this share of what a setting for each type would. */
const ONE_SETTING_SHARE = 0.8;

export const CACHE_LIFETIME: ChangeKind = {
	propose(history) {
		const types = groupByType(history);
		const subagents = types.flatMap(([, threads]) => threads);
		const saved = (candidates: Candidate[]): number => total(candidates, ({ saves_usd }) => saves_usd);
		const together = weigh(history, subagents, "subagents");
		const apart = types.length > 1 ? types.flatMap(([agent_type, own]) => weigh(history, own, { agent_type })) : [];
		const oneSetting = saved(together) >= ONE_SETTING_SHARE * saved(apart);
		return [...weigh(history, listMainThreads(history), "main"), ...(oneSetting ? together : apart)];
	},
	alters,
	showsAtOnce: true,
	make: (replay, { lifetime }) => keepFor(replay, lifetime as Lifetime),
	undo(replay, change) {
		const lifetime = change.lifetime === "1h" ? "5m" : "1h";
		if (alters(replay.thread, { ...change, lifetime })) keepFor(replay, lifetime);
	},
	mechanism: ({ lifetime }) =>
		shareOfRequests(`requests cached for ${nameLifetime(lifetime)}`, (terms) => terms.lifetime === lifetime),
};

function alters({ terms }: PackedThread, { lifetime }: Change): boolean {
	const hasLifetime = terms.every(({ time, caching }) => time !== null && caching === "marked");
	return hasLifetime && terms.some((one) => one.lifetime !== lifetime || one.hourTokens > 0);
}

function nameLifetime(lifetime: Lifetime | undefined): string {
	return lifetime === "1h" ? "an hour" : "5 minutes";
}

function weigh(history: History, all: PackedThread[], scope: Scope): Candidate[] {
	return (["1h", "5m"] as const).flatMap((lifetime) => {
		const change: Change = { code: "cache-lifetime", scope, lifetime };
		const { saves_usd } = history.replay([change]);
		const threads = all.filter((thread) => alters(thread, change));
		const message = saves_usd > 0 ? (lifetime === "1h" ? argueForAnHour : argueForLess)(history, threads) : null;
		const whose =
			scope === "main" ? "the main thread's" : typeof scope === "object" ? `${scope.agent_type}'s` : "subagents'";
		const title = `Keep ${whose} cache for ${nameLifetime(lifetime)}`;
		return message ? { change, basis: "replay", saves_usd, title, message } : [];
	});
}

function argueForAnHour(history: History, threads: PackedThread[]): string | null {
	const expiries = sumRequests(
		threads.filter(hasPause),
		history,
		(request) => needsAnHour(request) && request.missed === "expired",
	);
	if (expiries >= FEWEST_CASES)
		return `${plural(expiries, "pause")} of 5 to 60 minutes let the cache expire, and the whole context was written again.`;
	const subagents = threads.filter(({ agent_type }) => agent_type !== null).length;
	if (subagents < FEWEST_REQUESTS) return null;
	return `${plural(subagents, "subagent")} started too far apart to share a 5-minute cache.`;
}

function argueForLess(history: History, threads: PackedThread[]): string | null {
	const requests = countRequests(listTerms(threads, history));
	if (requests < FEWEST_REQUESTS) return null;
	const pauses = sumRequests(threads.filter(hasPause), history, needsAnHour);
	return `You paid the 1-hour price on ${plural(requests, "request")}, and ${pauses > 0 ? `only ${formatCount(pauses)}` : "none"} came after a pause that needed it.`;
}

function hasPause({ counts }: PackedThread): boolean {
	return outlasts(counts.longest_gap, "5m");
}

function needsAnHour({ gap }: Pick<Request, "gap">): boolean {
	return outlasts(gap, "5m") && !outlasts(gap, "1h");
}

function outlasts(seconds: number, lifetime: Lifetime): boolean {
	return seconds * 1000 > LIFETIME_MS[lifetime];
}

/** A rebuild stays unless the change removes its cause, and a hit unless the change gives it one. */
function keepFor({ requests, thread: { siblings } }: Replay, lifetime: Lifetime): void {
	requests.forEach((request, at) => {
		const before = requests[at - 1]?.terms.lifetime;
		if (before === undefined) {
			// A first request reads what other threads left. Where the record cannot tell, the change gets no credit.
			const gap = siblings?.gap ?? Infinity;
			if (lifetime === request.terms.lifetime) return;
			if (outlasts(gap, lifetime) && lifetime === "5m") request.read = 0;
			else if (siblings?.seen && needsAnHour({ gap })) request.read = Math.max(request.read, siblings.prefix);
		} else if (outlasts(request.gap, lifetime)) {
			if (!outlasts(request.gap, before)) [request.read, request.missed] = [0, "expired"];
		} else if (request.missed === "expired") [request.read, request.missed] = [HIT, null];
	});
	changeTerms(requests, (terms) => copyTerms(terms, { lifetime, hourTokens: 0 }));
}

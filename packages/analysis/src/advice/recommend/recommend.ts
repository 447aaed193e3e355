import {
	countRequests,
	FEWEST_REQUESTS,
	isInScope,
	listMainThreads,
	listTerms,
	medianFloor,
} from "../changes/evidence.js";
import { isAltered, KINDS } from "../changes/replay.js";
import type { Candidate, History } from "../changes/types.js";
import { total } from "../sums.js";
import { findRemedy } from "./remedy.js";
import { addUpTogether, type Offer, reachTarget, replayRange, replayTogether } from "./together.js";
import { type Advice, BASES, type Change, type Person, type Recommendation } from "./types.js";

/** A saving is worth an edit from this many dollars and this share of the person's bill. */
const SMALLEST_USD = 0.25;
const SMALLEST_SHARE = 0.01;

export interface RecommendOptions {
	/** A share of the bill to save, from 0 to 1. */
	target?: number;
	/** Whether the user's settings have this change already. */
	isTaken?: (advice: Advice) => boolean;
}

/** One person's advice. It keeps the sessions that it was replayed on only where a target will need them. */
export interface Advised {
	person: Person;
	advice: Advice[];
	taken: Advice[];
	offers: Offer[];
}

/** Settings are personal, and each client has its own: `histories` has one for each. */
export function advisePerson(
	user: string | null,
	sessions: number,
	histories: History[],
	{ target, isTaken }: RecommendOptions,
): Advised {
	const cost_usd = total(histories, (history) => history.cost_usd);
	const all = listOffers(user, histories, cost_usd);
	const taken = all.filter(({ advice, history }) => isTaken?.(advice) || hasStopped(advice.change, history));
	const offers = all.filter((offer) => !taken.includes(offer));
	const floor_tokens = medianFloor(histories.flatMap(listMainThreads));
	return {
		person: { user, cost_usd, sessions, floor_tokens, together: replayTogether(offers) },
		advice: offers.map(({ advice }) => advice),
		taken: taken.map(({ advice }) => advice),
		offers: target === undefined ? [] : offers,
	};
}

export function recommend(advised: Advised[], { target }: RecommendOptions): Recommendation {
	const people = advised.map(({ person }) => person).sort((a, b) => b.cost_usd - a.cost_usd);
	const ranked = advised.flatMap(({ offers }) => offers).sort((a, b) => mostTrustedFirst(a.advice, b.advice));
	const billUsd = total(people, ({ cost_usd }) => cost_usd);
	return {
		advice: advised.flatMap(({ advice }) => advice).sort(mostTrustedFirst),
		taken: advised.flatMap(({ taken }) => taken),
		together: addUpTogether(people.map(({ together }) => together)),
		target: target === undefined ? null : reachTarget(ranked, target, billUsd),
		people: people.some(({ user }) => user !== null) ? people : [],
	};
}

function mostTrustedFirst(a: Advice, b: Advice): number {
	return BASES.indexOf(a.basis) - BASES.indexOf(b.basis) || b.saves_usd - a.saves_usd;
}

function listOffers(user: string | null, histories: History[], billUsd: number): Offer[] {
	const smallestUsd = Math.max(SMALLEST_USD, SMALLEST_SHARE * billUsd);
	return histories.flatMap((history) =>
		Object.values(KINDS)
			.flatMap(({ propose }) => propose(history))
			.filter(({ saves_usd }) => saves_usd >= smallestUsd)
			.flatMap((candidate) => offer(candidate, history, user, billUsd)),
	);
}

/** What a client has no way to change is not advised. */
function offer(
	{ change, basis, saves_usd, ...words }: Candidate,
	history: History,
	user: string | null,
	billUsd: number,
): Offer[] {
	const { source, cost_usd, limits } = history;
	const remedy = findRemedy(source, change);
	if (!remedy) return [];
	const { code, scope } = change;
	const saves_share = saves_usd / cost_usd;
	const advice: Advice = {
		code,
		user,
		source,
		scope: typeof scope === "string" ? scope : scope.agent_type,
		basis,
		...replayRange(saves_usd, (caution) =>
			basis === "estimate" ? history.replay([change], caution).saves_usd : saves_usd,
		),
		saves_share,
		bill_share: saves_usd / billUsd,
		limit_shares: limits.map(({ window_minutes, share }) => ({ window_minutes, share: share * saves_share })),
		...words,
		change,
		...remedy,
	};
	return [{ advice, history }];
}

/** Older days go on showing a saving after its advice was taken, by whatever means. This is whether the later days do not. */
function hasStopped(change: Change, history: History): boolean {
	if (!KINDS[change.code].showsAtOnce) return false;
	const threads = history.threads.filter((thread) => thread.requests && isInScope(thread, change));
	const altered = listTerms(
		threads.filter((thread) => isAltered(thread, change)),
		history,
	);
	const last = [...new Set(altered.map(({ day }) => day))].sort().at(-1) ?? "";
	return (
		countRequests(listTerms(threads, history).filter(({ day, time }) => time !== null && day > last)) >= FEWEST_REQUESTS
	);
}

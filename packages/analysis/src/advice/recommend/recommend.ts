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
import type { PersonHistories } from "./people.js";
import { findRemedy } from "./remedy.js";
import { addUpTogether, type Offer, reachTarget, replayRange, replayTogether } from "./together.js";
import { type Advice, BASES, type Change, type Recommendation } from "./types.js";

/** A saving is worth an edit from this many dollars and this share of the person's bill. */
const SMALLEST_USD = 0.25;
const SMALLEST_SHARE = 0.01;

export interface RecommendOptions {
	/** A share of the bill to save, from 0 to 1. */
	target?: number;
	/** Whether the user's settings have this change already. */
	isTaken?: (advice: Advice) => boolean;
}

export function recommend(people: PersonHistories[], { target, isTaken }: RecommendOptions): Recommendation {
	const advised = people.map((person) => {
		const cost_usd = total(person.histories, (history) => history.cost_usd);
		const all = listOffers(person, Math.max(SMALLEST_USD, SMALLEST_SHARE * cost_usd));
		const taken = all.filter(({ advice, history }) => isTaken?.(advice) || hasStopped(advice.change, history));
		const offers = all.filter((offer) => !taken.includes(offer));
		return { ...person, cost_usd, offers, taken, together: replayTogether(offers) };
	});
	const ranked = advised.flatMap(({ offers }) => offers).sort(mostTrustedFirst);
	const billUsd = total(advised, ({ cost_usd }) => cost_usd);
	return {
		advice: ranked.map(({ advice }) => advice),
		taken: advised.flatMap(({ taken }) => taken.map((offer) => offer.advice)),
		together: addUpTogether(advised.map(({ together }) => together)),
		target: target === undefined ? null : reachTarget(ranked, target, billUsd),
		people: advised.some(({ user }) => user !== null)
			? advised
					.map(({ user, cost_usd, sessions, histories, together }) => {
						const floor_tokens = medianFloor(histories.flatMap(listMainThreads));
						return { user, cost_usd, sessions, floor_tokens, together };
					})
					.sort((a, b) => b.cost_usd - a.cost_usd)
			: [],
	};
}

function mostTrustedFirst({ advice: a }: Offer, { advice: b }: Offer): number {
	return BASES.indexOf(a.basis) - BASES.indexOf(b.basis) || b.saves_usd - a.saves_usd;
}

function listOffers({ user, histories }: PersonHistories, smallestUsd: number): Offer[] {
	return histories.flatMap((history) =>
		Object.values(KINDS)
			.flatMap(({ propose }) => propose(history))
			.filter(({ saves_usd }) => saves_usd >= smallestUsd)
			.flatMap((candidate) => offer(candidate, history, user)),
	);
}

/** What a client has no way to change is not advised. */
function offer({ change, basis, saves_usd, ...words }: Candidate, history: History, user: string | null): Offer[] {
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

import { groupBy } from "@fanmeter/events";
import type { History } from "../changes/types.js";
import { addTo, total } from "../sums.js";
import { type Advice, BASES, type Basis, type Range, type Target, type Together } from "./types.js";

/** An estimate's range runs from this many times its side effects to as many times less. */
const CAUTION = 2;

/** A piece of advice, with the sessions that it was replayed on. */
export interface Offer {
	advice: Advice;
	history: History;
}

export function replayRange(saves_usd: number, replay: (caution: number) => number): Range {
	const ends = [saves_usd, replay(CAUTION), replay(1 / CAUTION)];
	return { saves_usd, saves_low_usd: Math.min(...ends), saves_high_usd: Math.max(...ends) };
}

/** `offers` are one person's. */
export function replayTogether(offers: Offer[]): Together {
	const upTo = (basis: Basis): Offer[] =>
		offers.filter(({ advice }) => BASES.indexOf(advice.basis) <= BASES.indexOf(basis));
	return {
		saves_usd: saveWith(upTo("replay")),
		estimate_usd: saveWith(upTo("estimate")),
		ceiling_usd: saveWith(offers),
	};
}

export function addUpTogether(parts: Together[]): Together {
	const sum = { saves_usd: 0, estimate_usd: 0, ceiling_usd: 0 };
	for (const part of parts) addTo(sum, part);
	return sum;
}

/** Takes offers in order of trust until they save enough, and then drops the riskier ones that are not needed. */
export function reachTarget(ranked: Offer[], share: number, billUsd: number): Target {
	const chosen = new Set<Offer>();
	const saved = new Map<History, number>();
	/** Only the history that an offer belongs to is replayed again. */
	const reachesAfter = ({ history }: Offer): boolean => {
		saved.set(history, saveWith([...chosen].filter((offer) => offer.history === history)));
		return total([...saved.values()], (usd) => usd) >= share * billUsd;
	};
	const reached = ranked.some(
		(offer) => offer.advice.code !== "work-inline" && chosen.add(offer) && reachesAfter(offer),
	);
	for (const offer of reached ? [...chosen].slice(0, -1).toReversed() : []) {
		if (offer.advice.basis === "replay") break;
		chosen.delete(offer);
		if (reachesAfter(offer)) continue;
		chosen.add(offer);
		reachesAfter(offer);
	}
	return {
		share,
		reached,
		basis: ranked.findLast((offer) => chosen.has(offer))?.advice.basis ?? null,
		items: ranked.flatMap((offer, at) => (chosen.has(offer) ? at + 1 : [])),
		...replaySet([...chosen]),
	};
}

function replaySet(offers: Offer[]): Range {
	const saved = saveWith(offers);
	const hasRange = offers.some(({ advice }) => advice.basis === "estimate");
	return replayRange(saved, (caution) => (hasRange ? saveWith(offers, caution) : saved));
}

function saveWith(offers: Offer[], caution = 1): number {
	return total([...groupBy(offers, ({ history }) => history)], ([{ replay }, own]) => {
		const changes = own.map(({ advice }) => advice.change);
		return replay(changes, caution).saves_usd;
	});
}

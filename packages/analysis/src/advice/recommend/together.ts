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

/** Takes one person's offers in order of trust until they save enough, and then drops those that are not needed. */
export function reachTarget(ranked: Offer[], usd: number): Offer[] {
	const joinable = ranked.filter(({ advice }) => advice.code !== "work-inline");
	const count = joinable.findIndex((_, at) => saveWith(joinable.slice(0, at + 1)) >= usd) + 1;
	if (count === 0) return joinable;
	let chosen = joinable.slice(0, count);
	for (const offer of chosen.slice(0, -1).toReversed()) {
		const rest = chosen.filter((other) => other !== offer);
		if (offer.advice.basis !== "replay" && saveWith(rest) >= usd) chosen = rest;
	}
	return chosen;
}

export function addUpTargets(sets: Offer[][], advice: Advice[], share: number, billUsd: number): Target {
	const chosen = new Set(sets.flat().map((offer) => offer.advice));
	const range = replaySet(sets.flat());
	return {
		share,
		reached: chosen.size > 0 && range.saves_usd >= share * billUsd,
		basis: advice.findLast((one) => chosen.has(one))?.basis ?? null,
		items: advice.flatMap((one, at) => (chosen.has(one) ? at + 1 : [])),
		...range,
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

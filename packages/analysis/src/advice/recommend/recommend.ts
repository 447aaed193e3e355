import type { ChangeCell } from "../changes/cells.js";
import type { InlineCell } from "../summary.js";
import { total } from "../sums.js";
import type { Advice, AdviceReport, Delegation } from "../types.js";
import { type Candidate, listCandidates } from "./candidates.js";
import { findRemedy } from "./clients.js";
import { listInlineCandidates } from "./work-inline.js";

/** A saving is worth an edit from this many dollars and this share of the bill. */
const SMALLEST_USD = 0.25;
const SMALLEST_SHARE = 0.01;

/** One client's part of the period. */
export interface SourcePart {
	source: string;
	changes: ChangeCell[];
	delegations: Delegation[];
	inline: InlineCell[];
}

export function recommend(parts: SourcePart[], billUsd: number): Pick<AdviceReport, "advice" | "together"> {
	const smallest = Math.max(SMALLEST_USD, SMALLEST_SHARE * billUsd);
	const chosen = parts.flatMap(({ source, changes, delegations, inline }) =>
		[...listCandidates(changes), ...listInlineCandidates(delegations, inline)].flatMap((candidate) => {
			const { code, scope, saves_usd, basis, title, message, wish, proven } = candidate;
			const remedy = proven && saves_usd >= smallest ? findRemedy(source, code, wish) : null;
			if (!remedy) return [];
			const advice: Advice = { code, source, scope, saves_usd, basis, title, message, ...remedy };
			return { advice, candidate };
		}),
	);
	const candidates = chosen.map(({ candidate }) => candidate);
	return {
		advice: chosen.map(({ advice }) => advice).sort((a, b) => b.saves_usd - a.saves_usd),
		together: {
			saves_usd: saveTogether(candidates.filter(({ basis }) => basis === "replay")),
			ceiling_usd: saveTogether(candidates),
		},
	};
}

/** Looks up, for each cell, the replay that has all of the changes which touch it. */
function saveTogether(candidates: Candidate[]): number {
	const sets = new Map<ChangeCell, number>();
	for (const { cells, change } of candidates) for (const cell of cells) sets.set(cell, (sets.get(cell) ?? 0) | change);
	return total([...sets], ([{ saved }, set]) => saved[set] ?? 0);
}

import { plural } from "@fanmeter/metering/figures";
import type { ChangeCell } from "../changes/cells.js";
import type { InlineCell } from "../summary.js";
import { total } from "../sums.js";
import type { AdviceReport, Delegation } from "../types.js";
import { type Candidate, FEWEST_REQUESTS, listCandidates } from "./candidates.js";
import { findRemedy } from "./clients.js";
import type { Advice, AdviceCode } from "./types.js";
import { listInlineCandidates } from "./work-inline.js";

/** A saving is worth an edit from this many dollars and this share of the bill. */
const SMALLEST_USD = 0.25;
const SMALLEST_SHARE = 0.01;
const SEEN_IN_EVERY_REQUEST: AdviceCode[] = ["cache-lifetime", "agent-floor", "cheaper-model", "fast-mode"];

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
			const { code, scope, saves_usd, basis, title, wish, proven } = candidate;
			const remedy = proven && saves_usd >= smallest ? findRemedy(source, code, wish) : null;
			if (!remedy) return [];
			const message = `${candidate.message}${noteIfTaken(candidate, changes)}`;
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

/** Older days go on showing a saving after its advice was taken, so this says when the later days no longer do. */
function noteIfTaken({ code, cells }: Candidate, all: ChangeCell[]): string {
	if (!SEEN_IN_EVERY_REQUEST.includes(code)) return "";
	const types = new Set(cells.map(({ agent_type }) => agent_type));
	const last =
		cells
			.map(({ day }) => day)
			.sort()
			.at(-1) ?? "";
	// A cell that allows no change has no price or no count, and shows nothing of the setting.
	const later = all.filter(
		({ day, agent_type, possible }) => possible !== 0 && types.has(agent_type) && /^\d/.test(day) && day > last,
	);
	const requests = total(later, ({ evidence }) => evidence.requests ?? 0);
	if (requests < FEWEST_REQUESTS) return "";
	return ` None of the ${plural(requests, "request")} after ${last} ran that way, so you may have changed this already.`;
}

/** Looks up, for each cell, the replay that has all of the changes which touch it. */
function saveTogether(candidates: Candidate[]): number {
	const sets = new Map<ChangeCell, number>();
	for (const { cells, change } of candidates) for (const cell of cells) sets.set(cell, (sets.get(cell) ?? 0) | change);
	return total([...sets], ([{ saved }, set]) => saved[set] ?? 0);
}

import { groupBy } from "@fanmeter/events";
import { clopperPearson, clopperPearsonUpper } from "@fanmeter/stats";
import type { Warning } from "../input.js";
import { isHit, type ReviewRecord, unifySpellings } from "./record.js";

const MIN_RECORDS = 100;
const PRUNE_BELOW_HIT_RATE = 0.1;
/** With fewer, even no hit at all leaves the bound above that rate. */
const MIN_DISPATCHES = Math.ceil(Math.log(0.05) / Math.log(1 - PRUNE_BELOW_HIT_RATE));
const SUSPECT_NO_OP_SHARE = 0.2;

type LensVerdict = "keep" | "prune-candidate" | "insufficient";

/** `low` and `high` are the exact two-sided 95% interval of `no_op_rate`. */
export interface NoOpRate {
	dispatches: number;
	no_ops: number;
	no_op_rate: number;
	low: number;
	high: number;
}

/** One lens within one complexity and domain, which is where a verdict is made. */
interface LensGroup extends NoOpRate {
	complexity: string | null;
	domain: string | null;
	/** One-sided, exact, 95%. */
	hit_rate_upper: number;
	verdict: LensVerdict;
}

interface Lens extends NoOpRate {
	name: string;
	/** `prune-candidate` holds only within the groups that say so. */
	verdict: LensVerdict;
	groups: LensGroup[];
}

export interface LensReport {
	/** Reviews that ran. Skipped ones are no evidence. */
	records: number;
	skipped: number;
	/** How many more the log needs before any verdict. */
	records_needed: number;
	/** The fewest dispatches, all no-ops, that make a group a prune candidate. */
	min_dispatches: number;
	lenses: Lens[];
	by_complexity: (NoOpRate & { complexity: string | null })[];
	by_domain: (NoOpRate & { domain: string | null })[];
	warnings: Warning[];
}

/** Says how often each review lens finds nothing, and whether the log is enough to act on that. */
export function assessLenses(log: readonly ReviewRecord[]): LensReport {
	const reviews = unifySpellings(log).filter((record) => record.outcome !== "skipped" && record.agents_run.length > 0);
	const enough = reviews.length >= MIN_RECORDS;
	const dispatches = reviews.flatMap((record) => [...new Set(record.agents_run)].map((name) => ({ name, record })));
	const lenses = [...groupBy(dispatches, ({ name }) => name)].map(([name, group]) =>
		assessLens(
			name,
			group.map(({ record }) => record),
			enough,
		),
	);
	return {
		records: reviews.length,
		skipped: log.length - reviews.length,
		records_needed: Math.max(0, MIN_RECORDS - reviews.length),
		min_dispatches: MIN_DISPATCHES,
		lenses: lenses.sort((a, b) => b.dispatches - a.dispatches || (a.name < b.name ? -1 : 1)),
		by_complexity: [...groupBy(reviews, readComplexity)].map(([complexity, group]) => ({
			complexity,
			...measureRate(group),
		})),
		by_domain: [...groupBy(reviews, readDomain)].map(([domain, group]) => ({ domain, ...measureRate(group) })),
		warnings: warnOfBias(dispatches.map(({ record }) => record)),
	};
}

function assessLens(name: string, reviews: ReviewRecord[], enough: boolean): Lens {
	const byKind = groupBy(reviews, (record) => JSON.stringify([readComplexity(record), readDomain(record)]));
	const groups = [...byKind.values()].map((group): LensGroup => {
		const rate = measureRate(group);
		const upper = clopperPearsonUpper(rate.dispatches - rate.no_ops, rate.dispatches);
		const verdict = enough && upper < PRUNE_BELOW_HIT_RATE ? "prune-candidate" : keepOrWait(rate, enough);
		return {
			complexity: readComplexity(group[0]),
			domain: readDomain(group[0]),
			...rate,
			hit_rate_upper: upper,
			verdict,
		};
	});
	const rate = measureRate(reviews);
	const decided = (["prune-candidate", "keep"] as const).find((verdict) =>
		groups.some((group) => group.verdict === verdict),
	);
	return { name, ...rate, verdict: decided ?? keepOrWait(rate, enough), groups };
}

/** A lens is worth keeping when it hits often enough, over many dispatches or beyond doubt. */
function keepOrWait({ dispatches, no_ops, high }: NoOpRate, enough: boolean): LensVerdict {
	const hitRate = dispatches >= MIN_DISPATCHES ? (dispatches - no_ops) / dispatches : 1 - high;
	return enough && hitRate >= PRUNE_BELOW_HIT_RATE ? "keep" : "insufficient";
}

function measureRate(reviews: ReviewRecord[]): NoOpRate {
	const noOps = reviews.filter((record) => !isHit(record)).length;
	return {
		dispatches: reviews.length,
		no_ops: noOps,
		no_op_rate: noOps / reviews.length,
		...clopperPearson(noOps, reviews.length),
	};
}

function warnOfBias(dispatches: ReviewRecord[]): Warning[] {
	const noOps = dispatches.filter((record) => !isHit(record)).length;
	if (noOps >= SUSPECT_NO_OP_SHARE * dispatches.length) return [];
	const message =
		`Only ${noOps} of ${dispatches.length} dispatches were no-ops, so the log was probably written only when ` +
		"something was found. That flatters every lens. Log every review.";
	return [{ code: "few-no-ops", message }];
}

function readComplexity(record: ReviewRecord): string | null {
	return record.complexity || null;
}

function readDomain(record: ReviewRecord): string | null {
	return record.diff_shape || null;
}

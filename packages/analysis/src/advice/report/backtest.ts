import { groupBy } from "@fanmeter/events";
import { formatPercent, plural } from "@fanmeter/metering/figures";
import { keptFloor } from "../delegation/rebill.js";
import { isPair, rebuiltTokens, type Step } from "../replay/steps.js";
import type { Spawn, Thread } from "../replay/threads.js";
import { addTo, share, total } from "../sums.js";
import type { Backtest, HeldOut, Prediction } from "../types.js";
import { roughPercent } from "../words/figures.js";

/** With fewer events than this in either half, a prediction tests nothing. */
const FEWEST_EVENTS = 3;

/** What a replay has to assume, as it really went. Every field can be summed. */
export function emptyObservations() {
	return {
		pairs: 0,
		misses: 0,
		right: 0,
		misses_predicted: 0,
		/** The tokens that could have been read and those that were written again, where the rule expects a miss and where not. */
		doubtful_tokens: 0,
		doubtful_rebuilt: 0,
		safe_tokens: 0,
		safe_rebuilt: 0,
		compactions: 0,
		/** The prompts after compactions, in two parts: the floors, and what stood above them. */
		floor_tokens: 0,
		restored_tokens: 0,
		reading_spawns: 0,
		read_tokens: 0,
		reread_tokens: 0,
	};
}

export type Observations = ReturnType<typeof emptyObservations>;

export function observeStep(sum: Observations, step: Step, { floor }: Thread): void {
	const { cause, expected, readable, compacted, previous, prompt } = step;
	if (compacted && previous > 0) {
		const kept = Math.min(prompt, keptFloor(floor));
		addTo(sum, { compactions: 1, floor_tokens: kept, restored_tokens: prompt - kept });
	}
	if (!isPair(step)) return;
	sum.pairs++;
	if (cause) sum.misses++;
	if (cause && expected) sum.misses_predicted++;
	if ((cause === null) === (expected === null)) sum.right++;
	const rebuilt = cause ? rebuiltTokens(step) : 0;
	if (expected) addTo(sum, { doubtful_tokens: readable, doubtful_rebuilt: rebuilt });
	else {
		sum.safe_tokens += readable;
		sum.safe_rebuilt += rebuilt;
	}
}

export function observeSpawn(sum: Observations, { parent, index, readTokens, rereads }: Spawn): void {
	if (!parent || index < 0) return;
	addTo(sum, { reading_spawns: 1, read_tokens: readTokens, reread_tokens: total(rereads, ({ tokens }) => tokens) });
}

interface Observed {
	day: string;
	time: number | null;
	observed: Observations;
}

export function runBacktest(
	sessions: { source: string; days: Observed[] }[],
	within: (day: Observed) => boolean,
): Backtest {
	const bySource = Array.from(
		groupBy(sessions, ({ source }) => source),
		([source, own]) => [source, own.flatMap(({ days }) => days.filter(within))] as const,
	);
	const { pairs, misses, right, misses_predicted } = sumObserved(bySource.flatMap(([, days]) => days));
	return {
		pairs,
		misses,
		hit_or_miss_right: share(right, pairs),
		always_hit_right: share(pairs - misses, pairs),
		misses_predicted: share(misses_predicted, misses),
		held_out: Object.fromEntries(bySource.map(([source, days]) => [source, predictLaterHalf(days)])),
	};
}

/** Fits each rate to the earlier half of one client's requests, and predicts the later half from it. */
function predictLaterHalf(days: Observed[]): HeldOut {
	const ordered = days.filter(({ time }) => time !== null).sort((a, b) => (a.time as number) - (b.time as number));
	let left = total(ordered, ({ observed }) => observed.pairs) / 2;
	const middle = ordered.findIndex(({ observed }) => {
		left -= observed.pairs;
		return left <= 0;
	});
	const [earlier, later] = [sumObserved(ordered.slice(0, middle + 1)), sumObserved(ordered.slice(middle + 1))];
	type Field = keyof Observations;
	const predict = (events: Field, ...rates: [outcome: Field, exposure: Field][]): Prediction | null => {
		if (Math.min(earlier[events], later[events]) < FEWEST_EVENTS) return null;
		const fitted = total(rates, ([outcome, of]) => (share(earlier[outcome], earlier[of]) ?? 0) * later[of]);
		const [predicted, actual] = [Math.round(fitted), Math.round(total(rates, ([outcome]) => later[outcome]))];
		return {
			predicted_tokens: predicted,
			actual_tokens: actual,
			error: actual > 0 ? predicted / actual - 1 : Math.sign(predicted),
		};
	};
	return {
		rebuilds: predict("misses", ["doubtful_rebuilt", "doubtful_tokens"], ["safe_rebuilt", "safe_tokens"]),
		compaction_size: predict("compactions", ["floor_tokens", "floor_tokens"], ["restored_tokens", "compactions"]),
		rereads: predict("reading_spawns", ["reread_tokens", "read_tokens"]),
	};
}

function sumObserved(days: Observed[]): Observations {
	const sum = emptyObservations();
	for (const { observed } of days) addTo(sum, observed);
	return sum;
}

const PREDICTED: Record<keyof HeldOut, string> = {
	rebuilds: "rebuilds",
	compaction_size: "compaction sizes",
	rereads: "re-reads",
};

/** What the user's own history says of the replay's assumptions. */
export function describeBacktest(backtest: Backtest): string[] {
	const clients = Object.entries(backtest.held_out).flatMap(([source, heldOut]) => {
		const errors = Object.entries(PREDICTED).flatMap(([key, name]) => {
			const error = heldOut[key as keyof HeldOut]?.error;
			if (error === undefined) return [];
			return Math.abs(error) < 0.005
				? `${name} within 1%`
				: `${name} ${roughPercent(Math.abs(error))} too ${error > 0 ? "high" : "low"}`;
		});
		if (errors.length === 0) return [];
		return `The earlier half of your ${source} history predicts the later half's ${errors.join(", ")}.`;
	});
	const heldOut =
		clients.length > 0
			? `${clients.join(" ")} The verdict's ranges allow for those errors.`
			: "The history is too short to predict its later half from its earlier half.";
	return [heldOut, describeCacheRule(backtest)];
}

function describeCacheRule({ pairs, misses, hit_or_miss_right, always_hit_right, misses_predicted }: Backtest): string {
	if (hit_or_miss_right === null) return "There are too few requests to test the cache rule on.";
	const right = `The cache rule tells hit from miss in ${formatPercent(hit_or_miss_right)} of your ${plural(pairs, "pair")} of requests`;
	if (misses_predicted === null) return `${right}, none of which missed.`;
	const foreseen = `foresees ${roughPercent(misses_predicted)} of the ${misses === 1 ? "1 miss" : `${misses} misses`}`;
	return `${right} (always guessing a hit: ${formatPercent(always_hit_right ?? 0)}), and ${foreseen}.`;
}

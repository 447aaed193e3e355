import { cacheLifetimeMs, cachePolicy, writeRate } from "@fanmeter/metering";
import { formatCount, plural } from "@fanmeter/metering/figures";
import { type Change, READER, type ReadingStretch } from "../../recommend/types.js";
import { weighByType } from "../../report/payoff.js";
import { share, total } from "../../sums.js";
import { roughPercent, roughTokens } from "../../words/figures.js";
import { CALL_TOKENS } from "../compaction.js";
import { FEWEST_CASES, listMainThreads } from "../evidence.js";
import { onModel } from "../models.js";
import { copyTerms, type PackedThread, type Request } from "../packed.js";
import { addedRequest, billRequests, changeTerms, HIT, rateFinder, resize, unpackRequests } from "../requests.js";
import { SMALLEST_STRETCH_TOKENS, type Stretch } from "../stretches.js";
import type { Candidate, ChangeKind, Habits, History, Replay } from "../types.js";

/** The rules that are tried. Each goes by what a model knows beforehand, so it takes in stretches that lose too. */
const LEAST_TOKENS = [SMALLEST_STRETCH_TOKENS, 10_000, 20_000, 40_000];
const LAST_TURNS = [undefined, 5, 2];
/** A rule that names fewer stretches, or is simpler, is chosen if it gets this share of the best one's saving. */
const NEARLY_BEST = 0.9;
const STRETCHES_NAMED = 5;

type Rule = Pick<Change, "tokens" | "turns">;
type Rates = Pick<History, "pricer" | "range" | "habits">;
type Context = Pick<Replay, "caution" | "scale"> & { history: Rates };

export const DELEGATE_READING: ChangeKind = {
	propose,
	alters: ({ stretches }, rule) => stretches.some((stretch) => isDelegated(stretch, rule)),
	make(replay, rule) {
		const { thread } = replay;
		const stretches = thread.stretches.filter((stretch) => isDelegated(stretch, rule));
		const requests: Request[] = [];
		let [next, spared] = [0, 0];
		for (let at = 0; at < replay.requests.length; at++) {
			const request = replay.requests[at] as Request;
			const stretch = stretches[next];
			if (request.restarts) spared = 0;
			resize(request, Math.max(1, request.prompt - spared), thread.floor);
			if (stretch?.first !== at) {
				requests.push(request);
				continue;
			}
			const own = replay.requests.slice(at, stretch.last + 2);
			for (const later of own.slice(1)) resize(later, Math.max(1, later.prompt - spared), thread.floor);
			const { parent, resumed, childUsd } = delegate(own, stretch, replay);
			requests.push(...parent);
			replay.asideUsd += childUsd;
			// The request that follows may be the first of another stretch, so the loop comes to it in its turn.
			spared += (own.at(-1) as Request).prompt - resumed.prompt;
			resize(resumed, resumed.prompt + spared, thread.floor);
			replay.requests[stretch.last + 1] = resumed;
			[at, next] = [stretch.last, next + 1];
		}
		replay.requests = requests;
	},
	realised({ delegations, inline }) {
		const [, payoff] = weighByType(delegations, inline).find(([type]) => type === READER) ?? [];
		if (!payoff) return 0;
		return payoff.saved_low_usd === null ? null : (payoff.saved_low_usd + (payoff.saved_high_usd ?? 0)) / 2;
	},
	mechanism: (rule) => ({
		name: `long reading done by ${READER}`,
		unit: "share",
		rises: true,
		measure(_, { threads }) {
			const inline = total(threads, ({ stretches }) =>
				total(stretches, (one) => (isDelegated(one, rule) ? one.tokens : 0)),
			);
			const delegated = total(threads, ({ agent_type, peak, floor }) => (agent_type === READER ? peak - floor : 0));
			return share(delegated, delegated + inline);
		},
	}),
};

function isDelegated({ tokens, kept, turn }: Stretch, { tokens: least = 0, turns = Infinity }: Rule): boolean {
	return tokens - kept >= least && turn <= turns;
}

function propose(history: History): Candidate[] {
	const priced = listMainThreads(history).flatMap((thread) => priceStretches(thread, history));
	const rules = LAST_TURNS.flatMap((turns) =>
		LEAST_TOKENS.toReversed().map((tokens) => {
			const own = priced.filter(({ stretch }) => isDelegated(stretch, { tokens, turns }));
			return { tokens, turns, own, usd: own.length < FEWEST_CASES ? 0 : total(own, ({ found }) => found.saves_usd) };
		}),
	);
	const best = Math.max(...rules.map(({ usd }) => usd));
	const rule = rules.find(({ usd }) => usd > 0 && usd >= NEARLY_BEST * best);
	if (!rule) return [];
	const { tokens, turns } = rule;
	const { subagent } = history.habits;
	const change: Change = { code: "delegate-reading", scope: "main", tokens, turns, model: subagent.model ?? undefined };
	const found = rule.own.map((one) => one.found).sort((a, b) => b.saves_usd - a.saves_usd);
	const mean = (key: "tokens" | "later_requests"): number => total(found, (one) => one[key]) / found.length;
	const early = turns === undefined ? "" : `, in a session's first ${turns} prompts`;
	return [
		{
			change,
			basis: "estimate",
			saves_usd: history.replay([change]).saves_usd,
			title: `Hand reading of ${roughTokens(tokens)} tokens or more to a subagent${early}`,
			message: `${formatCount(found.length)} times the main thread read ${roughTokens(mean("tokens"))} tokens on average, and carried them through ${plural(Math.round(mean("later_requests")), "request")}. ${describeSubagent(subagent)}`,
			stretches: found.slice(0, STRETCHES_NAMED).filter(({ saves_usd }) => saves_usd > 0),
		},
	];
}

function describeSubagent({ own, model, floor, readAgain }: Habits["subagent"]): string {
	const basis =
		own > 0 ? `as in your ${plural(own, "subagent")} on ${model}` : "by default, since you have too few of your own";
	return `Each subagent is charged ${roughTokens(floor)} tokens to start and ${roughPercent(readAgain)} read again, ${basis}.`;
}

/** What each of a thread's stretches in the period would save if it alone were handed over. */
export function priceStretches(thread: PackedThread, history: Rates): { stretch: Stretch; found: ReadingStretch }[] {
	if (thread.stretches.length === 0) return [];
	const { pricer, range } = history;
	const requests = unpackRequests(thread, range);
	const later = measureCarrying(requests, thread, history);
	return thread.stretches.flatMap((stretch) => {
		const { first, last, unknown, time, tokens } = stretch;
		const own = requests.slice(first, last + 2);
		if (!own[0]?.counts) return [];
		const { parent, resumed, childUsd } = delegate(own, stretch, { history, caution: 1, scale: 1 });
		const previous = requests[first - 1]?.prompt;
		const nowUsd =
			billRequests(own, pricer, previous) - billRequests([...parent, resumed], pricer, previous) - childUsd;
		const spared = (own.at(-1) as Request).prompt - resumed.prompt;
		const found = {
			session_id: thread.session_id,
			agent_id: thread.agent_id,
			first_request: first + unknown,
			last_request: last + unknown,
			time,
			tokens,
			later_requests: (later.requests[last + 2] ?? 0) + 1,
			saves_usd: nowUsd + spared * (later.tokenUsd[last + 2] ?? 0),
		};
		return { stretch, found };
	});
}

/** From each request to the end of its context: how many there are, and what they pay for one token that they carry. */
function measureCarrying(requests: Request[], { floor }: PackedThread, { pricer }: Rates) {
	const ratesAt = rateFinder(pricer);
	const later = { requests: new Int32Array(requests.length + 1), tokenUsd: new Float64Array(requests.length + 1) };
	for (let at = requests.length - 1; at >= 0; at--) {
		const { terms, prompt, read, restarts, counts } = requests[at] as Request;
		if (restarts) continue;
		const rates = ratesAt(terms, prompt);
		const cached = read === HIT ? 1 : Math.max(0, read - floor) / Math.max(1, prompt - floor);
		const usd = (terms.markup * (cached * rates.cache_read + (1 - cached) * writeRate(rates, terms.lifetime))) / 1e6;
		later.requests[at] = (later.requests[at + 1] as number) + 1;
		later.tokenUsd[at] = (later.tokenUsd[at + 1] as number) + (counts ? usd : 0);
	}
	return later;
}

/**
 * A stretch as a subagent would do it. `own` are its requests and the one that follows, which becomes `resumed`. The
 * parent writes a brief and gets a report. Then it reads for itself the files that it will edit, and a share of the rest.
 */
function delegate(own: Request[], { tokens, kept }: Stretch, { history, caution, scale }: Context) {
	const { pricer, habits } = history;
	const { model, floor, floorRead, reportShare, largestReport, readAgain } = habits.subagent;
	const [first, next] = [own[0] as Request, own.at(-1) as Request];
	const brief = Math.round(habits.subagent.brief * scale);
	const report = Math.round(Math.min(largestReport, reportShare * tokens) * caution);
	const again = kept + Math.min(1, readAgain * caution) * (tokens - kept);

	// The rates were measured in the tokens of the subagents' own model, where they have one.
	const childScale = model ? 1 : scale;
	const child = own.map((request) => {
		const work = Math.max(0, request.prompt - first.prompt) / scale;
		const output = request === next ? report : request.output / scale;
		return addedRequest(request, Math.round((floor + work) * childScale), Math.round(output * childScale));
	});
	(child[0] as Request).read = Math.round(floorRead);
	changeTerms(child, (terms) =>
		copyTerms(model ? onModel(terms, model, pricer) : terms, { lifetime: "5m", hourTokens: 0 }),
	);

	const reported = first.prompt + brief + Math.round(report * scale);
	const rereads = Math.ceil(((own.length - 1) * again) / tokens);
	const grown = again * scale + rereads * CALL_TOKENS;
	const after = Array.from({ length: rereads + 1 }, (_, done) =>
		addedRequest(
			next,
			Math.round(reported + (done && (grown * done) / rereads)),
			done < rereads ? CALL_TOKENS : next.output,
		),
	);
	const briefing = Object.assign(addedRequest(first, 0, 0), first, { output: brief });
	waitForChild(after[0] as Request, own);
	return {
		parent: [briefing, ...after.slice(0, -1)],
		resumed: after.at(-1) as Request,
		childUsd: billRequests(child, pricer),
	};
}

/** The parent's cache lies unused for the whole stretch. A miss of another cause within it is not avoided either. */
function waitForChild(request: Request, own: Request[]): void {
	const [{ terms, prompt }, ...later] = own as [Request, ...Request[]];
	request.gap = total(later, ({ gap }) => gap);
	const miss = later.find(({ read }) => read !== HIT);
	if (miss) [request.read, request.missed] = [Math.min(miss.read, prompt), miss.missed];
	else if (request.gap * 1000 > cacheLifetimeMs(cachePolicy(terms.model), terms.lifetime))
		[request.read, request.missed] = [0, "expired"];
}

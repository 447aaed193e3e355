import { groupBy } from "@fanmeter/events";
import type { Lifetime } from "@fanmeter/metering";
import { formatCount, plural } from "@fanmeter/metering/figures";
import { type ChangeCell, type Evidence, emptyEvidence } from "../changes/cells.js";
import { CHANGE, COMPACT_AT_TOKENS, LEAN_FLOOR_TOKENS } from "../changes/changes.js";
import { addTo, total } from "../sums.js";
import { roughPercent, roughTokens } from "../words/figures.js";
import type { Wish } from "./clients.js";
import type { Advice } from "./types.js";

/** A change to some cells, before its size and its client are looked at. */
export interface Candidate extends Pick<Advice, "code" | "scope" | "basis" | "saves_usd" | "title" | "message"> {
	change: number;
	cells: ChangeCell[];
	wish: Wish;
	/** Whether it happened often enough to act on. */
	proven: boolean;
}

/** Fewer cases than these may be chance. */
export const FEWEST_CASES = 3;
export const FEWEST_REQUESTS = 20;
const FEWEST_LONG_REQUESTS = 100;
/** One setting for all subagents is advised if it gets this share of what a setting for each type would. */
const ONE_SETTING_SHARE = 0.8;

export function listCandidates(cells: ChangeCell[]): Candidate[] {
	const byType = groupBy(cells, ({ agent_type }) => agent_type);
	const main = byType.get(null) ?? [];
	const types = [...byType].filter((entry): entry is [string, (typeof entry)[1]] => entry[0] !== null);
	const subagents = types.flatMap(([, own]) => own);
	const together = lifetime(subagents, undefined);
	const apart = types.map(([type, own]) => lifetime(own, type)).filter(({ saves_usd }) => saves_usd > 0);
	const oneSetting = together.saves_usd >= ONE_SETTING_SHARE * total(apart, ({ saves_usd }) => saves_usd);
	return [
		lifetime(main, null),
		...(oneSetting ? [together] : apart),
		longContext(main),
		fastMode(cells),
		...types.flatMap(([type, own]) => [sharedPrefix, sharedReads, floor, cheaperModel].map((find) => find(own, type))),
	];
}

function weigh(all: ChangeCell[], change: number, agentType: string | null | undefined) {
	const cells = all.filter(({ possible }) => possible & change);
	const scope = agentType === null ? "main" : (agentType ?? "subagents");
	const saves_usd = total(cells, ({ saved }) => saved[change] ?? 0);
	return { found: { change, cells, scope, saves_usd, wish: { agentType } }, seen: sumEvidence(cells) };
}

function sumEvidence(cells: ChangeCell[]): Evidence {
	const sum = emptyEvidence();
	for (const { evidence } of cells) addTo(sum, evidence);
	return sum;
}

function lifetime(cells: ChangeCell[], type: string | null | undefined): Candidate {
	const [short, long] = [weigh(cells, CHANGE.cache5m, type), weigh(cells, CHANGE.cache1h, type)];
	const lifetime: Lifetime = long.found.saves_usd > short.found.saves_usd ? "1h" : "5m";
	const { found, seen } = lifetime === "1h" ? long : short;
	const whose = type === null ? "the main thread's" : type ? `${type}'s` : "subagents'";
	const common = { ...found, code: "cache-lifetime", basis: "replay", wish: { agentType: type, lifetime } } as const;
	if (lifetime === "1h") {
		const message = `${plural(seen.expiries, "pause")} of 5 to 60 minutes let the cache expire, and the whole context was written again.`;
		const proven = seen.expiries >= FEWEST_CASES || (type !== null && seen.agents >= FEWEST_REQUESTS);
		const spread = `${plural(seen.agents, "subagent")} started too far apart to share a 5-minute cache.`;
		const title = `Keep ${whose} cache for an hour`;
		return { ...common, title, message: seen.expiries >= FEWEST_CASES ? message : spread, proven };
	}
	const message = `You paid the 1-hour price on ${plural(seen.requests, "request")}, and ${seen.pauses > 0 ? `only ${formatCount(seen.pauses)}` : "none"} came after a pause that needed it.`;
	return { ...common, title: `Keep ${whose} cache for 5 minutes`, message, proven: seen.requests >= FEWEST_REQUESTS };
}

function longContext(cells: ChangeCell[]): Candidate {
	const { found, seen } = weigh(cells, CHANGE.compact, null);
	const title = `Compact at ${roughTokens(COMPACT_AT_TOKENS)} tokens`;
	const message = `${plural(seen.long_requests, "request")} carried more than that, ${roughTokens(seen.long_tokens / seen.long_requests)} on average.`;
	const proven = seen.long_requests >= FEWEST_LONG_REQUESTS;
	return { ...found, code: "long-context", basis: "replay", title, message, proven };
}

function fastMode(cells: ChangeCell[]): Candidate {
	const { found, seen } = weigh(cells, CHANGE.standardSpeed, undefined);
	const message = `${plural(seen.fast_requests, "request")} paid its higher prices. Replies would come more slowly.`;
	const proven = seen.fast_requests >= FEWEST_CASES;
	return { ...found, code: "fast-mode", scope: "all", basis: "ceiling", title: "Turn fast mode off", message, proven };
}

function sharedPrefix(cells: ChangeCell[], type: string): Candidate {
	const { found, seen } = weigh(cells, CHANGE.sharedPrefix, type);
	const message = `${plural(seen.cold_starts, "subagent")} wrote a prefix of ${roughTokens(seen.cold_tokens / seen.cold_starts)} tokens that a sibling was writing too.`;
	const basis = seen.unseen_prefixes * 2 > seen.cold_starts ? "ceiling" : "replay";
	const proven = seen.cold_starts >= FEWEST_CASES;
	return { ...found, code: "shared-prefix", basis, title: `Start one ${type} before its siblings`, message, proven };
}

function sharedReads(cells: ChangeCell[], type: string): Candidate {
	const { found, seen } = weigh(cells, CHANGE.sharedReads, type);
	const message = `${plural(seen.pack_readers, "subagent")} read ${roughTokens(seen.repeated_tokens)} tokens of files that a sibling had read too.`;
	const title = `Give ${type} the files that its siblings all read`;
	return { ...found, code: "shared-reads", basis: "replay", title, message, proven: seen.pack_readers >= FEWEST_CASES };
}

function floor(cells: ChangeCell[], type: string): Candidate {
	const { found, seen } = weigh(cells, CHANGE.leanFloor, type);
	const all = sumEvidence(cells);
	const message = `It starts with ${roughTokens(seen.floor_tokens / seen.agents)} tokens, which are ${roughPercent(all.floor_usd / all.usd)} of its bill. The ceiling assumes ${roughTokens(LEAN_FLOOR_TOKENS)}.`;
	const proven = seen.agents >= FEWEST_CASES && all.floor_usd * 2 > all.usd;
	return {
		...found,
		code: "agent-floor",
		basis: "ceiling",
		title: `Give ${type} only the tools it uses`,
		message,
		proven,
	};
}

function cheaperModel(cells: ChangeCell[], type: string): Candidate {
	const [{ found, seen, model }] = [...groupBy(cells, ({ cheaper_model }) => cheaper_model ?? "")]
		.map(([model, own]) => ({ ...weigh(own, CHANGE.cheaperModel, type), model }))
		.sort((a, b) => b.found.saves_usd - a.found.saves_usd) as [ReturnType<typeof weigh> & { model: string }];
	const message = `The same tokens of ${plural(seen.agents, "subagent")} would cost ${roughPercent(found.saves_usd / seen.usd)} less, if it does the work as well.`;
	const [title, proven] = [`Try ${type} on ${model}`, seen.agents >= FEWEST_CASES];
	return {
		...found,
		code: "cheaper-model",
		basis: "ceiling",
		wish: { agentType: type, model },
		title,
		message,
		proven,
	};
}

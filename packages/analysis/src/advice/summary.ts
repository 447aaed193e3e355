import { groupBy } from "@fanmeter/events";
import { dayNamer, type PricedTree, type Pricer } from "@fanmeter/metering";
import { bookCauses, type SessionCauses } from "../causes/book.js";
import { listUsedParts } from "../causes/prefix.js";
import { packThreads } from "./changes/pack.js";
import type { PackedThread } from "./changes/packed.js";
import { billDays, type DayBill } from "./days.js";
import { judgeSpawn } from "./delegation/delegation.js";
import { emptyInlineReplay, type InlineReplay, replayInline } from "./delegation/replay-inline.js";
import { isReviewed, type ReviewedSpawn, reviewSpawns } from "./delegation/review.js";
import { type LimitUse, summariseLimits } from "./recommend/limits.js";
import { readSession } from "./replay/spawns.js";
import { findThreadWindow, STANDARD_WINDOW } from "./replay/window.js";
import type { Delegation } from "./types.js";

/** All that the report needs of one session, by local day. It is small and plain data, so an index can keep it. */
export interface SessionSummary {
	id: string;
	source: string;
	user: string | null;
	simulated: boolean;
	/** That of its main thread's last request. */
	model: string | null;
	/** Its main thread's largest prompt. */
	peak: number;
	days: DayBill[];
	causes: SessionCauses;
	threads: PackedThread[];
	/** The tools, MCP servers and skills that its agents used. */
	used_parts: string[];
	limits: LimitUse[];
	delegations: Delegation[];
	inline: InlineCell[];
}

/** A day's spawns done inline together: those of one type, or with a null type all of them. */
export interface InlineCell {
	day: string;
	agent_type: string | null;
	replay: InlineReplay;
	/** The same, should another session show that the model's whole window was allowed. Left out where it makes no difference. */
	in_larger_window?: InlineReplay;
}

export function summariseSession(tree: PricedTree, pricer: Pricer): SessionSummary {
	const nameDay = dayNamer();
	const session = readSession(tree, pricer);
	const spawns = reviewSpawns(session.spawns);
	const sound = spawns.filter(isReviewed);
	const byType = groupBy(sound, ({ children }) => nameTypes(children.map(({ agent }) => agent.agent_type)));
	const typed = [...byType].flatMap(([type, own]) => replayByDay(own, type, pricer, nameDay));
	const all =
		byType.size > 1 ? replayByDay(sound, null, pricer, nameDay) : typed.map((cell) => ({ ...cell, agent_type: null }));
	const main = session.threads.find(({ agent }) => agent.thread === "main");
	const { id, source = "unknown", user = null, simulated, quotas = [] } = tree.session;
	const used = listUsedParts(tree.agents);
	return {
		id,
		source,
		user,
		simulated,
		model: main?.agent.records.at(-1)?.model ?? null,
		peak: main?.peak ?? 0,
		days: billDays(tree, session, nameDay),
		causes: bookCauses(tree, session.threads, { nameDay, files: false }),
		threads: packThreads(id, session, used, nameDay),
		used_parts: [...used],
		limits: summariseLimits(quotas, nameDay),
		delegations: spawns.map((spawn) => judgeSpawn(spawn, tree.session.id, pricer)),
		inline: [...typed, ...all],
	};
}

export function nameTypes(types: string[]): string {
	return [...new Set(types)].sort().join(" + ");
}

function replayByDay(
	spawns: ReviewedSpawn[],
	agent_type: string | null,
	pricer: Pricer,
	nameDay: (time: number | null) => string,
): InlineCell[] {
	const byDay = groupBy(spawns, ({ time }) => nameDay(time));
	const days = [...byDay.keys()].sort();
	const groups = days.map((day) => byDay.get(day) as ReviewedSpawn[]);
	const replays = replayInTurn(groups, pricer, 0);
	const mayGrow = ({ parent: { steps, window } }: ReviewedSpawn): boolean =>
		findThreadWindow(steps, STANDARD_WINDOW + 1) > window;
	const larger =
		replays.some(({ compactions }) => compactions > 0) && spawns.some(mayGrow)
			? replayInTurn(groups, pricer, STANDARD_WINDOW + 1)
			: [];
	return days.map((day, at) => ({
		day,
		agent_type,
		replay: replays[at] as InlineReplay,
		in_larger_window: larger[at],
	}));
}

/** Each group gets what its spawns add to those before it, so that the groups sum to one replay of them all. */
function replayInTurn(groups: ReviewedSpawn[][], pricer: Pricer, fitted: number): InlineReplay[] {
	let before = emptyInlineReplay();
	return groups.map((_, at) => {
		const after = replayInline(groups.slice(0, at + 1).flat(), pricer, fitted);
		const added = { ...after };
		for (const key of Object.keys(added) as (keyof InlineReplay)[]) added[key] -= before[key];
		before = after;
		return added;
	});
}

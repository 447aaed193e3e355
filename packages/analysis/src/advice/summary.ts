import { groupBy } from "@fanmeter/events";
import { dayNamer, type PricedTree, type Pricer } from "@fanmeter/metering";
import { type ChangeCell, replayAllChanges } from "./changes/cells.js";
import { billDays, type DayBill } from "./days.js";
import { judgeSpawn } from "./delegation/delegation.js";
import { emptyInlineTally, type InlineTally, replayInline } from "./delegation/replay-inline.js";
import { isSound, readSession, type SoundSpawn } from "./replay/threads.js";
import type { Delegation } from "./types.js";

/** All that the report needs of one session, by local day. It is small and plain data, so an index can keep it. */
export interface SessionSummary {
	id: string;
	source: string;
	simulated: boolean;
	/** That of its main thread's last request. */
	model: string | null;
	days: DayBill[];
	changes: ChangeCell[];
	delegations: Delegation[];
	inline: InlineCell[];
}

/** A day's spawns done inline together: those of one type, or with a null type all of them. */
export interface InlineCell {
	day: string;
	agent_type: string | null;
	tally: InlineTally;
}

export function summariseSession(tree: PricedTree, pricer: Pricer): SessionSummary {
	const nameDay = dayNamer();
	const session = readSession(tree, pricer);
	const sound = session.spawns.filter(isSound);
	const byType = groupBy(sound, ({ children }) => nameTypes(children.map(({ agent }) => agent.agent_type)));
	const typed = [...byType].flatMap(([type, spawns]) => replayByDay(spawns, type, pricer, nameDay));
	const all =
		byType.size > 1 ? replayByDay(sound, null, pricer, nameDay) : typed.map((cell) => ({ ...cell, agent_type: null }));
	const { id, source = "unknown", simulated } = tree.session;
	return {
		id,
		source,
		simulated,
		model: tree.agents.find(({ thread }) => thread === "main")?.records.at(-1)?.model ?? null,
		days: billDays(tree, session, nameDay),
		changes: replayAllChanges(session, pricer, nameDay),
		delegations: session.spawns.map((spawn) => judgeSpawn(spawn, tree.session.id, pricer)),
		inline: [...typed, ...all],
	};
}

export function nameTypes(types: string[]): string {
	return [...new Set(types)].sort().join(" + ");
}

/** A day gets what its spawns add to those of the days before it, so that the days sum to one replay of them all. */
function replayByDay(
	spawns: SoundSpawn[],
	agent_type: string | null,
	pricer: Pricer,
	nameDay: (time: number | null) => string,
): InlineCell[] {
	const days = groupBy(spawns, ({ time }) => nameDay(time));
	let soFar: SoundSpawn[] = [];
	let before = emptyInlineTally();
	return [...days.keys()].sort().map((day) => {
		soFar = soFar.concat(days.get(day) ?? []);
		const after = replayInline(soFar, pricer);
		const tally = { ...after };
		for (const key of Object.keys(tally) as (keyof InlineTally)[]) tally[key] -= before[key];
		before = after;
		return { day, agent_type, tally };
	});
}

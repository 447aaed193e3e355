import { groupBy } from "@fanmeter/events";
import { emptyInlineTally, type InlineTally } from "../delegation/replay-inline.js";
import { judge, UNKNOWN_SAVING } from "../delegation/saving.js";
import { type InlineCell, nameTypes } from "../summary.js";
import { addTo, total } from "../sums.js";
import type { Delegation, DelegationVerdict, Payoff } from "../types.js";

export function sumInline(cells: InlineCell[], agentType: string | null): InlineTally {
	const sum = emptyInlineTally();
	for (const { agent_type, tally } of cells) if (agent_type === agentType) addTo(sum, tally);
	return sum;
}

export function weighPayoff(delegations: Delegation[], tally: InlineTally): Payoff {
	const sound = delegations.filter(({ cannot_say }) => cannot_say === null);
	const count = (wanted: DelegationVerdict): number => sound.filter(({ verdict }) => verdict === wanted).length;
	return {
		...(sound.length > 0 ? judge(tally) : UNKNOWN_SAVING),
		delegations: delegations.length,
		paid: count("paid"),
		lost: count("lost"),
		unclear: count("unclear"),
		cannot_say: delegations.length - sound.length,
		timed: tally.timed,
		seconds: {
			waited: tally.most_wait_ms / 1000,
			inline_batched: tally.batched_ms / 1000,
			inline_serial: tally.serial_ms / 1000,
		},
		cost_usd: total(sound, ({ cost_usd }) => cost_usd),
		price_part_usd: total(sound, ({ price_part_usd }) => price_part_usd ?? 0),
	};
}

/** Dearest first. */
export function weighByType(delegations: Delegation[], cells: InlineCell[]): [string, Payoff][] {
	const byType = groupBy(cells, ({ agent_type }) => agent_type);
	return [...groupBy(delegations, ({ agent_types }) => nameTypes(agent_types))]
		.map(([type, own]): [string, Payoff] => [type, weighPayoff(own, sumInline(byType.get(type) ?? [], type))])
		.sort(([, a], [, b]) => b.cost_usd - a.cost_usd);
}

/** The delegations that surely saved most, and those that surely lost most. */
export function extremes(delegations: Delegation[], count: number): { best: Delegation[]; worst: Delegation[] } {
	const paid = delegations.filter(({ verdict }) => verdict === "paid");
	const lost = delegations.filter(({ verdict }) => verdict === "lost");
	return {
		best: paid.sort((a, b) => (b.saved_low_usd ?? 0) - (a.saved_low_usd ?? 0)).slice(0, count),
		worst: lost.sort((a, b) => (a.saved_high_usd ?? 0) - (b.saved_high_usd ?? 0)).slice(0, count),
	};
}

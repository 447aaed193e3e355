import { groupBy } from "@fanmeter/events";
import { emptyInlineReplay, type InlineReplay } from "../delegation/replay-inline.js";
import { judge, LEAST_COVERED, UNKNOWN_SAVING } from "../delegation/saving.js";
import { type InlineCell, nameTypes } from "../summary.js";
import { addTo, share, total } from "../sums.js";
import type { Delegation, DelegationVerdict, Payoff } from "../types.js";

export function sumInline(cells: InlineCell[], agentType: string | null): InlineReplay {
	const sum = emptyInlineReplay();
	for (const { agent_type, replay } of cells) if (agent_type === agentType) addTo(sum, replay);
	return sum;
}

export function weighPayoff(delegations: Delegation[], replay: InlineReplay): Payoff {
	const sound = delegations.filter(({ cannot_say }) => cannot_say === null);
	const count = (wanted: DelegationVerdict): number => sound.filter(({ verdict }) => verdict === wanted).length;
	const saving = sound.length > 0 ? judge(replay) : UNKNOWN_SAVING;
	const covered = measureCoverage(delegations, sound);
	return {
		...saving,
		verdict: covered !== null && covered < LEAST_COVERED ? "unclear" : saving.verdict,
		covered,
		delegations: delegations.length,
		paid: count("paid"),
		lost: count("lost"),
		unclear: count("unclear"),
		cannot_say: delegations.length - sound.length,
		timed: replay.timed,
		seconds: {
			waited: replay.most_wait_ms / 1000,
			inline_batched: replay.batched_ms / 1000,
			inline_serial: replay.serial_ms / 1000,
		},
		cost_usd: total(sound, ({ cost_usd }) => cost_usd),
		price_part_usd: total(sound, ({ price_part_usd }) => price_part_usd ?? 0),
	};
}

/** A subagent whose dollars are not all known is taken to have cost at least the mean of those replayed. */
function measureCoverage(delegations: Delegation[], sound: Delegation[]): number | null {
	if (sound.length === 0) return delegations.length > 0 ? 0 : null;
	const replayed = total(sound, ({ cost_usd }) => cost_usd);
	const mean = replayed / total(sound, ({ agent_ids }) => agent_ids.length);
	const all = total(delegations, ({ cost_usd, cannot_say, agent_ids }) => {
		const isShort = cannot_say === "missing-usage" || cannot_say === "unpriced";
		return Math.max(cost_usd, isShort ? mean * agent_ids.length : 0);
	});
	return share(replayed, all) ?? 1;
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

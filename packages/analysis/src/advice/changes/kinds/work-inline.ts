import { plural } from "@fanmeter/metering/figures";
import { median } from "@fanmeter/stats";
import { weighByType } from "../../report/payoff.js";
import { nameTypes } from "../../summary.js";
import { share, total } from "../../sums.js";
import type { Delegation, DelegationShape } from "../../types.js";
import { roughTokens } from "../../words/figures.js";
import { FEWEST_CASES, listMainThreads } from "../evidence.js";
import type { Candidate, ChangeKind, History } from "../types.js";

/** Its figure is the verdict's, which joins a child's requests to its parent's. So it is in no replay of a set. */
export const WORK_INLINE: ChangeKind = {
	propose,
	alters: () => false,
	make() {},
	mechanism: () => ({
		name: "such subagents a session",
		unit: "count",
		rises: false,
		measure: (threads, history) => share(threads.length, listMainThreads(history).length),
	}),
};

/** Agent types that lose as a whole, and then the errands that lost among the rest. Each saves the least of its range. */
function propose({ delegations, inline }: History): Candidate[] {
	const losers = weighByType(delegations, inline).filter(
		([type, { verdict, lost, paid }]) =>
			verdict === "lost" && lost >= FEWEST_CASES && paid * 4 < lost && !type.includes(" + ") && type !== "unknown",
	);
	const types = losers.map(([type, { saved_high_usd, lost, delegations: count }]): Candidate => {
		const own = delegations.filter(({ agent_types }) => nameTypes(agent_types) === type);
		return {
			change: { code: "work-inline", scope: { agent_type: type } },
			basis: "replay",
			saves_usd: -(saved_high_usd ?? 0),
			title: `Do ${type}'s work inline`,
			message: `${lost} of its ${plural(count, "delegation")} lost money: ${describeErrand(own)}.`,
		};
	});
	const advised = new Set(losers.map(([type]) => type));
	const errands = delegations.filter(
		({ verdict, agent_types }) => verdict === "lost" && !advised.has(nameTypes(agent_types)),
	);
	if (errands.length < FEWEST_CASES) return types;
	const calls = Math.max(2, Math.round(medianShape(errands, "requests")) - 1);
	return types.concat({
		change: { code: "work-inline", scope: "subagents", turns: calls },
		// Which ones lose is known only afterwards.
		basis: "ceiling",
		saves_usd: total(errands, ({ saved_high_usd }) => -(saved_high_usd ?? 0)),
		title: "Keep small errands inline",
		message: `${plural(errands.length, "delegation")} lost money: ${describeErrand(errands)}.`,
	});
}

function describeErrand(delegations: Delegation[]): string {
	const [floor, work] = [medianShape(delegations, "floor_tokens"), medianShape(delegations, "work_tokens")];
	return `a subagent typically took ${roughTokens(floor)} tokens to start, and then read ${roughTokens(work)}`;
}

function medianShape(delegations: Delegation[], key: keyof DelegationShape & `${string}${"tokens" | "requests"}`) {
	return median(delegations.flatMap(({ shape }) => shape?.[key] ?? []));
}

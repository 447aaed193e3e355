import { plural } from "@fanmeter/metering/figures";
import { median } from "@fanmeter/stats";
import { weighByType } from "../report/payoff.js";
import { type InlineCell, nameTypes } from "../summary.js";
import { total } from "../sums.js";
import type { Delegation, DelegationShape } from "../types.js";
import { roughTokens } from "../words/figures.js";
import { type Candidate, FEWEST_CASES } from "./candidates.js";

const COMMON = { code: "work-inline", change: 0, cells: [] } satisfies Partial<Candidate>;

/** Agent types that lose as a whole, and then the errands that lost among the rest. Each saves the least of its range. */
export function listInlineCandidates(delegations: Delegation[], cells: InlineCell[]): Candidate[] {
	const losers = weighByType(delegations, cells).filter(
		([type, { verdict, lost, paid }]) =>
			verdict === "lost" && lost >= FEWEST_CASES && paid * 4 < lost && !type.includes(" + ") && type !== "unknown",
	);
	const types = losers.map(([type, { saved_high_usd, lost, delegations: count }]): Candidate => {
		const own = delegations.filter(({ agent_types }) => nameTypes(agent_types) === type);
		return {
			...COMMON,
			scope: type,
			basis: "replay",
			saves_usd: -(saved_high_usd ?? 0),
			title: `Do ${type}'s work inline`,
			message: `${lost} of its ${plural(count, "delegation")} lost money: ${describeErrand(own)}.`,
			wish: { agentType: type },
			proven: true,
		};
	});
	const advised = new Set(losers.map(([type]) => type));
	const errands = delegations.filter(
		({ verdict, agent_types }) => verdict === "lost" && !advised.has(nameTypes(agent_types)),
	);
	if (errands.length < FEWEST_CASES) return types;
	const calls = Math.max(2, Math.round(medianShape(errands, "requests")) - 1);
	return types.concat({
		...COMMON,
		scope: "subagents",
		// Which ones lose is known only afterwards.
		basis: "ceiling",
		saves_usd: total(errands, ({ saved_high_usd }) => -(saved_high_usd ?? 0)),
		title: "Keep small errands inline",
		message: `${plural(errands.length, "delegation")} lost money: ${describeErrand(errands)}.`,
		wish: { rule: `Do work that takes about ${calls} rounds of tool calls or fewer yourself, without a subagent.` },
		proven: true,
	});
}

function describeErrand(delegations: Delegation[]): string {
	const [floor, work] = [medianShape(delegations, "floor_tokens"), medianShape(delegations, "work_tokens")];
	return `a subagent typically took ${roughTokens(floor)} tokens to start, and then read ${roughTokens(work)}`;
}

function medianShape(delegations: Delegation[], key: keyof DelegationShape & `${string}${"tokens" | "requests"}`) {
	return median(delegations.flatMap(({ shape }) => shape?.[key] ?? []));
}

import { formatCount } from "@fanmeter/metering/figures";
import type { Floor, FloorReport } from "../floor/floor.js";
import { PlannerInputError, type Warning } from "../input.js";

/** Types whose floors are within this factor of each other are one sample. */
const ALIKE = 1.25;

export interface ChosenFloor {
	floor: Floor;
	/** Null where several types were alike, and are taken together. */
	agentType: string | null;
	warnings: Warning[];
}

/** The floor to plan with. A median over a searcher and an editor fits neither, so the commonest type is taken alone. */
export function chooseFloor({ all, by_agent_type }: FloorReport, agentType?: string): ChosenFloor {
	const types = Object.entries(by_agent_type)
		.map(([agentType, floor]) => ({ agentType, floor }))
		.sort((a, b) => b.floor.agents - a.floor.agents);
	const chosen = agentType === undefined ? types[0] : types.find((type) => type.agentType === agentType);
	if (!all) throw new PlannerInputError("Those runs have no subagent whose floor could be measured.");
	if (!chosen)
		throw new PlannerInputError(
			`No subagent of type "${agentType}" is in those runs. Name one of ${types.map((type) => type.agentType).join(", ")}.`,
		);
	if (agentType !== undefined || types.length === 1) return { ...chosen, warnings: [] };
	const sizes = types.map(({ floor }) => floor.start_tokens);
	if (Math.max(...sizes) <= ALIKE * Math.min(...sizes)) return { floor: all, agentType: null, warnings: [] };
	const listed = types.map(({ agentType, floor }) => `${agentType} ${formatCount(floor.start_tokens)}`).join(", ");
	const message = `The types' floors differ (${listed} tokens), so the plan takes the commonest, ${chosen.agentType}. Name the type that will do the work, if it is another.`;
	return { ...chosen, warnings: [{ code: "agent-types-differ", message }] };
}

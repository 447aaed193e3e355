import { type Agent, carryUsd, fitsContext, type Model } from "./schedule.js";

/** Where a slice went, and why. */
export interface Placement {
	id: string;
	/** Indexes into the plan's `waves` and `groups`. */
	wave: number;
	group: number;
	reason:
		| "first"
		| "packed"
		| "packed-for-plan"
		| "context-full"
		| "carry-exceeds-floor"
		| "parallel"
		| "split-for-plan";
	/** The agent that the slice joined, or else the one before its own, which it could have joined. Null for the first. */
	compared_group: number | null;
	/** What the slice pays, or would pay, to re-read that agent's earlier slices. */
	carry_usd: number | null;
	/** The same for this slice and all that follow it in its agent, which a split here would save. */
	carry_onward_usd: number | null;
	/** The slices of the wave before that it waits for. */
	waits_for: string[];
}

export function explainPlacements(waves: Agent[][], model: Model): Placement[] {
	const agents = waves.flatMap((wave, index) =>
		wave.map((agent) => ({ ...agent, wave: index, alone: wave.length === 1 })),
	);
	const waveByTask = new Map(agents.flatMap(({ tasks, wave }) => tasks.map((task) => [task, wave])));
	return agents.flatMap((agent, group) => {
		const before = agents[group - 1];
		let turnsOnward = agent.tasks.reduce((sum, task) => sum + task.turns, 0);
		let carried = 0;
		return agent.tasks.map((task, place): Placement => {
			const compared = place > 0 ? { group, tokens: carried } : before && { group: group - 1, tokens: before.tokens };
			const onward = compared ? turnsOnward * compared.tokens * model.readUsdPerToken : null;
			turnsOnward -= task.turns;
			carried += task.tokens;
			return {
				id: task.id,
				wave: agent.wave,
				group,
				reason: place > 0 ? whyPacked(onward ?? 0, model) : whyFresh(agent, before, onward ?? 0, model),
				compared_group: compared?.group ?? null,
				carry_usd: compared ? carryUsd(task, compared.tokens, model) : null,
				carry_onward_usd: onward,
				waits_for: task.needs.filter((needed) => waveByTask.get(needed) === agent.wave - 1).map(({ id }) => id),
			};
		});
	});
}

function whyPacked(carryOnward: number, model: Model): Placement["reason"] {
	return carryOnward <= model.floorUsd ? "packed" : "packed-for-plan";
}

function whyFresh(
	agent: Agent & { alone: boolean },
	before: Agent | undefined,
	carryOnward: number,
	model: Model,
): Placement["reason"] {
	if (!before) return "first";
	if (!fitsContext(before.tokens + agent.tokens, model)) return "context-full";
	if (carryOnward >= model.floorUsd) return "carry-exceeds-floor";
	return agent.alone ? "split-for-plan" : "parallel";
}

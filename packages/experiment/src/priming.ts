import type { ArmPlan } from "./setup/experiment.js";

export const PRIMING = {
	alone: "Reply with the one word OK, and use no tool.",
	withSubagent: "Start exactly one subagent, in the foreground, and tell it to reply OK with no tool. Then reply OK.",
};

/** A client gives its subagents a long prompt of their own, which is cached apart. The engine's is too short to be. */
export function primesSubagent({ behaviour }: ArmPlan, driver: string): boolean {
	return (behaviour === "fanout" || behaviour === "packed") && driver !== "engine";
}

/** The same tools and system prompts, which are what the cache holds, and none of the work. */
export function asPriming(arm: ArmPlan, driver: string): ArmPlan {
	const idle = { ...arm, behaviour: null, spawnForm: undefined };
	return primesSubagent(arm, driver)
		? { ...idle, task: PRIMING.withSubagent }
		: { ...idle, task: PRIMING.alone, agentType: undefined };
}

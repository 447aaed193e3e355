import type { Unit } from "@fanmeter/fixtures";
import type { Arm, Design } from "../corpus/schema.js";
import type { SpawnForm } from "../options.js";
import type { Context } from "../process/context.js";

/** Everything that decides what is measured, whether it came from options or from a file. */
export interface Experiment {
	/** Stored in the corpus. A resume must have the same one. */
	design: Design;
	arms: ArmPlan[];
	model: string;
	workload: Workload;
}

export interface ArmPlan {
	name: string;
	behaviour: Arm["behaviour"];
	/** What to do with each unit. */
	task: string;
	model: string;
	definitions?: Record<string, AgentDefinition>;
	/** The type of subagent to start, if not the driver's general one. */
	agentType?: string;
	/** How the engine's parent words its one spawning call. */
	spawnForm?: SpawnForm;
}

export interface AgentDefinition {
	description: string;
	prompt: string;
	model?: string;
	tools?: string[];
}

export interface RoundPlan {
	n: number;
	round: number;
	/** In a crossover search, this round's seconds or kilobytes per unit. */
	size?: number;
}

export interface Workload {
	/** Fills `folder` with a round's bytes. Each arm then works on a copy. */
	prepare(folder: string, plan: RoundPlan, context: Context): Promise<Work>;
}

export interface Work {
	units: Unit[];
	/** The exact commands that agents may run. */
	commands: string[][];
	/** Further permission rules for Claude Code. */
	allowedTools: string[];
	/** How long the units are known to wait, one after another. */
	waitSeconds: number;
	judge(run: { reply: string; folder: string; arm: string }): Promise<Arrival>;
}

type Arrival =
	{ markers: string[]; markers_expected: number; markers_found: number } | { check_ok: boolean; check_output?: string };

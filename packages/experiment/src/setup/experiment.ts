import type { Unit } from "@fanmeter/fixtures";
import type { Arm, Design, Run } from "../corpus/schema.js";
import type { DriverName, Environment, SpawnForm } from "../options.js";

/** Everything that decides what is measured, whether it came from options or from a file. */
export interface Experiment {
	/** Stored in the corpus. A resume must have the same one. */
	design: Design;
	arms: ArmPlan[];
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
	/** The arm's own choice of what runs it. */
	driver?: DriverName;
	command?: string[];
	overlay?: Snapshot;
	env?: Record<string, string>;
	effort?: string;
	mcpServers?: Record<string, McpServer>;
}

/** A copy of one of the user's folders, taken when the experiment was loaded. */
export interface Snapshot {
	folder: string;
	digest: string;
}

export type McpServer =
	{ command: string; args: string[]; env: Record<string, string> } | { url: string; headers?: Record<string, string> };

export interface AgentDefinition {
	description: string;
	prompt: string;
	model?: string;
	tools?: string[];
}

export interface RoundPlan {
	n: number;
	round: number;
	task?: string;
	/** In a crossover search, this round's seconds or kilobytes per unit. */
	size?: number;
}

export interface Workload {
	/** Fills `folder` with a round's bytes. Each arm then works on a copy. */
	prepare(folder: string, plan: RoundPlan): Promise<Work>;
}

export interface Work {
	units: Unit[];
	/** The task's own prompt, which follows the arm's. */
	prompt?: string;
	/** Tell the agent which task and round it is in. */
	variables?: Environment;
	/** The repository of the task's commit, and the experiment file's folder. Both may hold the answer. */
	repository?: string;
	here?: string;
	/** The exact commands that agents may run. */
	commands: string[][];
	/** Further permission rules for Claude Code. */
	allowedTools: string[];
	/** How long the units are known to wait, one after another. */
	waitSeconds: number;
	judge(submission: Submission): Promise<Judgement>;
}

/** What a run left to be judged. */
export interface Submission {
	reply: string;
	folder: string;
	arm: ArmPlan;
	/** As much of the user's environment as the agent's code may see. */
	env: Environment;
}

export type Judgement = Pick<
	Run,
	| "markers"
	| "markers_expected"
	| "markers_found"
	| "check_ok"
	| "check_output"
	| "score"
	| "score_output"
	| "score_error"
	| "tests_skipped"
	| "tampering"
>;

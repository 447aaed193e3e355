import type { Pricer } from "@fanmeter/metering";
import { warnOfEstimate } from "@fanmeter/metering/figures";
import {
	chooseFloor,
	type Floor,
	FloorMeter,
	type FloorReport,
	type Plan,
	PlannerInputError,
	type PlanOptions,
	planSlices,
	slicesSchema,
} from "@fanmeter/planner";
import { UsageError } from "../../cli/failure.js";
import { readDataFile } from "../../cli/read-file.js";
import { loadPricer, openHistory } from "../../history/inputs.js";
import { type PrintFlags, printResult } from "../print.js";
import { type PlanResult, viewPlan } from "./view.js";

const DEFAULT_MODEL = "claude-opus-4-8";

interface PlanFlags extends PrintFlags {
	usdPerMinute?: number;
	deadline?: number;
	floorFrom?: string[];
	agentType?: string;
	floorTokens?: number;
	forkTokens?: number;
	spawnForm?: PlanOptions["spawnForm"];
	turnSeconds?: number;
	spawnSeconds?: number;
	startSeconds?: number;
	maxParallel?: number;
	maxContext?: number;
	model?: string;
	prices?: string;
}

interface Measured {
	model: string;
	floor: Floor;
	agentType: string | null;
	simulated: boolean;
	warnings: Plan["warnings"];
}

export async function plan(path: string, flags: PlanFlags): Promise<void> {
	if (flags.agentType !== undefined && !flags.floorFrom)
		throw new UsageError("--agent-type picks from measured floors. Add --floor-from PATH.");
	if (flags.turnSeconds !== undefined && !flags.spawnForm)
		throw new UsageError("--turn-seconds is the time of the calls that a form saves. Add --spawn-form.");
	const file = await readDataFile(path, slicesSchema, "a list of slices");
	const pricer = await loadPricer(flags.prices);
	const measured = flags.floorFrom && (await measure(flags.floorFrom, flags, pricer));
	const model = measured?.model ?? flags.model ?? DEFAULT_MODEL;
	const rates = pricer.ratesFor({ model });
	if (!rates)
		throw new UsageError(
			`No price is known for "${model}". Name another with --model, or give its prices with --prices.`,
		);
	const planned = planFile(path, () =>
		planSlices(file, {
			rates,
			floor: {
				tokens: measured?.floor.start_tokens ?? flags.floorTokens ?? flags.forkTokens,
				forked: flags.forkTokens !== undefined,
				usd: measured?.floor.cost_usd ?? undefined,
				spawnSeconds: flags.spawnSeconds,
				startSeconds: flags.startSeconds ?? measured?.floor.exploration_seconds ?? 0,
			},
			spawnForm: flags.spawnForm,
			turnSeconds: flags.turnSeconds,
			usdPerMinute: flags.usdPerMinute,
			deadlineSeconds: flags.deadline,
			maxParallel: flags.maxParallel,
			maxContextTokens: flags.maxContext,
		}),
	);
	const result: PlanResult = {
		simulated: measured?.simulated ?? false,
		model,
		usd_per_minute: flags.usdPerMinute ?? 0,
		deadline_seconds: flags.deadline ?? null,
		floor_source: findFloorSource(flags),
		floor_agents: measured?.floor.agents ?? null,
		floor_agent_type: measured?.agentType ?? null,
		...planned,
		warnings: [
			...(measured?.warnings ?? (rates.estimate ? [warnOfEstimate(rates.estimate)] : [])),
			...planned.warnings,
		],
	};
	printResult(result, viewPlan, flags);
	if (result.meets_deadline === false) process.exitCode = 1;
}

function findFloorSource({ floorFrom, floorTokens, forkTokens }: PlanFlags): PlanResult["floor_source"] {
	if (floorFrom) return "measured";
	if (forkTokens !== undefined) return "fork";
	return floorTokens === undefined ? "default" : "given";
}

function planFile(path: string, makePlan: () => Plan): Plan {
	try {
		return makePlan();
	} catch (error) {
		throw error instanceof PlannerInputError ? new UsageError(`${path}: ${error.message}`) : error;
	}
}

async function measure(paths: string[], flags: PlanFlags, pricer: Pricer): Promise<Measured> {
	const { summariseFiles } = await import("@fanmeter/analysis/node");
	const { inputs, options } = await openHistory(paths, flags);
	const floors = new FloorMeter({ pricer });
	const { summaries, warnings } = await summariseFiles(inputs, options, "subagents");
	for (const summary of summaries) floors.addSummary(summary);
	const model = flags.model ?? floorIn(floors.report(), paths, flags).floor.model;
	// The agents may have run on several models, or on one with no price, so each is priced on the plan's.
	const measured = floorIn(floors.report({ model }), paths, flags);
	return { ...measured, model, warnings: [...warnings, ...measured.warnings] };
}

function floorIn(report: FloorReport, paths: string[], { agentType }: PlanFlags): Omit<Measured, "model"> {
	if (!report.all) {
		throw new UsageError(
			`No subagent's first request is in ${paths.join(", ")}, so there is no floor to measure. ` +
				"Give transcripts or streams of runs that delegated, or state it with --floor-tokens.",
		);
	}
	const chosen = chooseFloor(report, agentType);
	return { ...chosen, simulated: report.simulated, warnings: [...report.warnings, ...chosen.warnings] };
}

import * as z from "zod";
import { type Run, runSchema } from "./run.js";

export type { RecordedCall, Run } from "./run.js";

export const FORMAT_VERSION = 1;
export const BEHAVIOURS = ["fanout", "inline", "serial", "packed"] as const;
export const METRICS = ["wall", "tokens", "cost"] as const;
export const MAX_RUNS = 20_000;

const size = z.number().positive();

const arm = z.looseObject({
	name: z.string().min(1),
	/** Which delegation control applies, if any. */
	behaviour: z.enum(BEHAVIOURS).nullable(),
	/** How many subagents a packed arm shares its units among. The default is one. */
	agents: z.int().positive().optional(),
	model: z.string().optional(),
	/** Where it is not the experiment's. */
	driver: z.string().optional(),
	spawn_form: z.string().optional(),
	effort: z.string().optional(),
});

const design = z.looseObject({
	workload: z.string(),
	/** The last is the baseline. */
	arms: z
		.array(arm)
		.min(1)
		.refine((arms) => new Set(arms.map(({ name }) => name)).size === arms.length, "give each name once"),
	units: z.array(z.int().positive()),
	rounds: z.union([z.int().positive().max(MAX_RUNS), z.literal("auto")]),
	primary_metric: z.enum([...METRICS, "score"]).optional(),
	tasks: z.array(z.string().min(1)).min(1).optional(),
	scored: z.boolean().optional(),
	/** Whole runs of each arm before the first round. Without it there is one priming request, and with 0 nothing. */
	warmup: z.int().nonnegative().optional(),
	seed: z.number().optional(),
	unit_kb: size.optional(),
	unit_seconds: z.number().nonnegative().optional(),
	cache_ttl: z.string().optional(),
	crossover: z
		.looseObject({
			variable: z.enum(["unit_seconds", "unit_kb"]),
			range: z.tuple([size, size]).refine(([low, high]) => low < high, "the low end must come first"),
		})
		.optional(),
});

const provenance = z.looseObject({
	fanmeter_version: z.string().optional(),
	created_at: z.string().optional(),
	driver: z.string().optional(),
	codex_version: z.string().optional(),
	model: z.string().optional(),
	sim_speed: size.nullish(),
	sim_fault: z.string().nullish(),
	node: z.string().optional(),
	platform: z.string().optional(),
	cores: z.int().positive().optional(),
	credit: z.string().optional(),
});

const warmup = runSchema.safeExtend({ kind: z.enum(["priming", "whole"]) });

/** A superset of the published fan-out corpus, which has no version and only `results` and `runs` of these fields. */
export const corpusSchema = z
	.looseObject({
		format_version: z
			.literal(FORMAT_VERSION, `this release reads version ${FORMAT_VERSION}; a later one needs a newer fanmeter`)
			.optional(),
		simulated: z.boolean().default(false),
		claude_code_version: z.string().nullish(),
		provenance: provenance.optional(),
		design: design.optional(),
		matcher_self_test_ok: z.boolean().optional(),
		results: z.record(z.string(), z.unknown()).optional(),
		/** An arm kept dying at once, so the experiment stopped early. */
		halted: z.object({ arm: z.string(), error: z.string() }).optional(),
		/** They count toward the cap, and toward no figure. */
		warmups: z.array(warmup).optional(),
		runs: z.array(runSchema).max(MAX_RUNS),
	})
	.superRefine(({ design, runs }, context) => {
		const seen = new Map<string, number>();
		for (const [index, run] of runs.entries()) {
			const complain = (field: keyof Run, message: string): void =>
				context.addIssue({ code: "custom", path: ["runs", index, field], message });
			if (design && !design.arms.some(({ name }) => name === run.arm)) complain("arm", "not one of design.arms");
			if (design?.crossover && run.unit_size === undefined) complain("unit_size", "a crossover search's run needs it");
			if (!design?.crossover && run.unit_size !== undefined)
				complain("unit_size", "only a crossover search has it; give design.crossover, or leave it out");
			if (design?.tasks && !design.tasks.includes(run.task ?? "")) complain("task", "not one of design.tasks");
			if (run.orphaned) continue;
			const key = JSON.stringify([run.arm, run.n, run.round, run.task]);
			if (seen.has(key)) complain("round", `runs[${seen.get(key)}] is the same arm, width and round; renumber one`);
			seen.set(key, index);
		}
	});

export type Corpus = z.infer<typeof corpusSchema>;
export type Design = z.infer<typeof design>;
/** A corpus that this program wrote, and may go on with. */
export type OwnCorpus = Corpus & { design: Design };
export type Warmup = z.infer<typeof warmup>;
export type Arm = z.infer<typeof arm>;
export type Metric = (typeof METRICS)[number];

import { usageSchema as usage } from "@fanmeter/events";
import * as z from "zod";

const count = z.int().nonnegative();
const amount = z.number().nonnegative();

/** Dollars per million tokens on the day of the run, kept so that a later report reprices it the same way. */
const rates = z.object({
	input: amount,
	cache_write_5m: amount,
	cache_write_1h: amount,
	cache_read: amount,
	output: amount,
});

const recordedCall = z.looseObject({
	tool: z.string(),
	/** What the tool does, in the events' terms. Without it, the tool's name tells. */
	kind: z.string().optional(),
	arg: z.string().optional(),
	basename: z.string().optional(),
	arg_len: count.optional(),
	parent_tool_use_id: z.string().nullable(),
	by: z.enum(["parent", "subagent"]).optional(),
	/** The units that the call touched, matched on its whole input before any redaction. */
	touches: z.array(z.string()).optional(),
	/** Which of its agent's requests issued the call. */
	turn: count.optional(),
	/** How many agents the call started, where one call can start several. */
	spawns: count.optional(),
	/** The agent's parent named the call. */
	preloaded: z.boolean().optional(),
	/** A spawn after which its agent made no further request. */
	direct: z.boolean().optional(),
});

export const runSchema = z
	.looseObject({
		arm: z.string().min(1),
		n: z.int().positive(),
		round: count,
		order_in_round: count,
		task: z.string().min(1).optional(),
		/** `ok`, `interrupted` or a failure: `hung`, `crashed`, `failed`, or another harness's word for one. */
		status: z.string(),
		error: z.string().nullish(),
		interrupted_by: z.enum(["cap", "suspension"]).optional(),
		/** The run's round was cut short and run again whole. It stays on record, and is not compared. */
		orphaned: z.boolean().optional(),
		/** In a crossover search, the round's seconds or kilobytes per unit. */
		unit_size: z.number().positive().optional(),

		wall: amount.nullable(),
		context: amount.nullable(),
		cost: amount.nullable(),
		/** Each price that is not listed, with what stood in for it. `cost` is then an estimate. */
		price_estimates: z.array(z.string()).optional(),
		/** False for a command that printed no stream, whose tokens and dollars are unknown. */
		metered: z.boolean().optional(),
		turns: count.nullish(),
		requests: count.nullish(),
		usage: usage.optional(),
		/** False when a request gave no final count, so that `context`, `cost` and `usage` are lower bounds. */
		usage_exact: z.boolean().optional(),
		usage_by_model: z
			.record(z.string(), z.object({ usage, cost_usd: amount.nullable(), rates: rates.nullable() }))
			.optional(),
		usage_by_thread: z
			.object({ main: usage, subagent: usage, unattributed: usage.optional(), upkeep: usage.optional() })
			.optional(),

		/** The planted strings, from which arrival is judged again. */
		markers: z.array(z.string().min(1)).optional(),
		markers_expected: count.optional(),
		markers_found: count.optional(),
		check_ok: z.boolean().optional(),
		check_output: z.string().optional(),
		/** Null, with `score_error`, where the scorer crashed or hung. */
		score: z.number().min(0).max(1).nullish(),
		score_error: z.string().optional(),
		score_output: z.string().optional(),
		/** Of tests that passed, as their runner counted. */
		tests_skipped: count.optional(),
		/** The places that it was not to see, and touched. */
		out_of_bounds: z.array(z.string()).optional(),
		/** How it got the tests to pass without meeting them. Absent where no tests were guarded. */
		tampering: z.array(z.string()).optional(),
		fixture_files: count.optional(),
		fixture_kb: amount.optional(),
		fixture_digest: z.string().optional(),
		isolation_ok: z.boolean().optional(),
		delegation_ok: z.boolean().optional(),
		parent_fixture_touches: count.optional(),
		tool_calls: z.array(recordedCall).optional(),

		reply: z.string().nullish(),
		started_at: z.string().optional(),
		raw: z.string().optional(),
	})
	.superRefine((run, context) => {
		if (run.status !== "ok") return;
		const complain = (field: string, message: string): void =>
			context.addIssue({ code: "custom", path: [field], message });
		if (!run.wall) complain("wall", "a finished run needs its seconds, above zero");
		if (run.metered === false) return;
		if (run.context === null) complain("context", "a finished run needs its token count");
		const unpriced = Object.values(run.usage_by_model ?? {}).some((model) => model.cost_usd === null);
		if (run.cost === null && !unpriced)
			complain("cost", "a finished run needs its dollars, unless usage_by_model shows a model with no price");
	});

export type Run = z.infer<typeof runSchema>;
export type RecordedCall = z.infer<typeof recordedCall>;

import type { Rates } from "@fanmeter/metering";
import * as z from "zod";
import { checkInput } from "../input.js";
import type { Goal, Model } from "./schedule.js";

/** From the published 24-run corpus: an agent's base prompt, and what each further agent added to fan-out's wall clock. */
const DEFAULT_FLOOR = { tokens: 10_000, spawnSeconds: 2.4 } as const;

export interface PlanOptions {
	/** Dollars per million tokens. */
	rates: Rates;
	/** What a fresh agent takes before it does any work. By default, `usd` is its tokens written to the cache. */
	floor?: { tokens?: number; usd?: number; spawnSeconds?: number; startSeconds?: number };
	/** The price of time. With none and no deadline, one agent runs at a time. */
	usdPerMinute?: number;
	deadlineSeconds?: number;
	maxParallel?: number;
	maxContextTokens?: number;
}

const amount = z.number().nonnegative();

const optionsSchema = z.object({
	rates: z.object({ cache_write_5m: amount, cache_read: amount, output: amount }),
	floor: z
		.object({
			tokens: amount.default(DEFAULT_FLOOR.tokens),
			usd: amount.optional(),
			spawnSeconds: amount.default(DEFAULT_FLOOR.spawnSeconds),
			startSeconds: amount.default(0),
		})
		.prefault({}),
	usdPerMinute: amount.default(0),
	deadlineSeconds: z.number().positive().optional(),
	maxParallel: z.int().positive().default(20),
	maxContextTokens: z.int().positive().default(200_000),
});

export function readOptions(options: PlanOptions): { model: Model; goal: Goal } {
	const { rates, floor, usdPerMinute, deadlineSeconds = Infinity, ...limits } = checkInput(optionsSchema, options);
	return {
		model: {
			floorTokens: floor.tokens,
			floorUsd: floor.usd ?? (floor.tokens * rates.cache_write_5m) / 1e6,
			spawnSeconds: floor.spawnSeconds,
			startSeconds: floor.startSeconds,
			readUsdPerToken: rates.cache_read / 1e6,
			...limits,
		},
		goal: { usdPerSecond: usdPerMinute / 60, deadlineSeconds },
	};
}

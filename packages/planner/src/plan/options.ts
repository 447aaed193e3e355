import type { Rates } from "@fanmeter/metering";
import * as z from "zod";
import { checkInput } from "../input.js";
import { SPAWN_FORMS, type SpawnForm } from "./forms.js";
import type { Goal, Model } from "./schedule.js";

/** From the published 24-run corpus: an agent's base prompt, and what each further agent added to fan-out's wall clock. */
const DEFAULT_FLOOR = { tokens: 10_000, spawnSeconds: 2.4 } as const;
/** A parent on the engine writes an item for each agent, and not a whole prompt. */
const ITEM_SECONDS = 0.1;
/** The first token's time in the fit to that corpus, and a few lines of output. */
const TURN_SECONDS = 4;

export interface PlanOptions {
	/** Dollars per million tokens. */
	rates: Rates;
	/**
	 * What a fresh agent takes before it does any work. By default, `usd` is its tokens written to the cache.
	 * A `forked` agent's tokens are its parent's conversation, which it reads from the cache.
	 */
	floor?: { tokens?: number; usd?: number; spawnSeconds?: number; startSeconds?: number; forked?: boolean };
	/** Plans for a parent on the engine that spawns in this form, and counts that parent's calls. */
	spawnForm?: SpawnForm;
	/** How long a short model call takes, such as the parent's, or one that only asks for a file. */
	turnSeconds?: number;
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
			spawnSeconds: amount.optional(),
			startSeconds: amount.default(0),
			forked: z.boolean().default(false),
		})
		.prefault({}),
	spawnForm: z.enum(SPAWN_FORMS).optional(),
	turnSeconds: amount.default(TURN_SECONDS),
	usdPerMinute: amount.default(0),
	deadlineSeconds: z.number().positive().optional(),
	maxParallel: z.int().positive().default(20),
	maxContextTokens: z.int().positive().default(200_000),
});

interface Terms {
	model: Model;
	goal: Goal;
	turnSeconds: number;
	/** A measured floor is mostly read from a sibling's cache entry, which the first agent still has to write. */
	firstWriteUsd: number;
}

export function readOptions(options: PlanOptions): Terms {
	const {
		rates,
		floor,
		spawnForm,
		turnSeconds,
		usdPerMinute,
		deadlineSeconds = Infinity,
		...limits
	} = checkInput(optionsSchema, options);
	const coldUsd = (floor.tokens * (floor.forked ? rates.cache_read : rates.cache_write_5m)) / 1e6;
	const floorUsd = floor.usd ?? coldUsd;
	return {
		turnSeconds,
		firstWriteUsd: Math.max(0, coldUsd - floorUsd),
		model: {
			floorTokens: floor.tokens,
			floorUsd,
			spawnSeconds: floor.spawnSeconds ?? (spawnForm ? ITEM_SECONDS : DEFAULT_FLOOR.spawnSeconds),
			startSeconds: floor.startSeconds,
			readUsdPerToken: rates.cache_read / 1e6,
			...limits,
		},
		goal: { usdPerSecond: usdPerMinute / 60, deadlineSeconds },
	};
}

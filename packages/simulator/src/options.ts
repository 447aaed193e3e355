import * as z from "zod";
import type { LedgerEntry } from "./billing/ledger.js";
import { FAULTS, type Fault, type Policy, QUIRKS, type Quirk } from "./policy.js";

/** The few numbers that decide what a request counts and how long it takes. */
export interface Profile {
	bytesPerToken: number;
	firstTokenSeconds: number;
	/** Applies to the part of a prompt that is not read from the cache. */
	promptTokensPerSecond: number;
	outputTokensPerSecond: number;
	/** Standard deviation of the logarithm of each request's time. */
	noise: number;
	/** A shorter prefix is not cached. */
	minCacheTokens: number;
}

/** Fitted to the published corpus at 4 units, by `npm run bench -- calibration`. Do not tune it by hand. */
export const DEFAULT_PROFILE: Readonly<Profile> = {
	bytesPerToken: 3.6,
	firstTokenSeconds: 3.7,
	promptTokensPerSecond: 50_000,
	outputTokensPerSecond: 150,
	noise: 0.14,
	minCacheTokens: 1024,
};

export interface Limits {
	contextTokens: number;
	outputTokens: number;
}

export interface SimulatorOptions {
	policy: Policy;
	/** Divides model time. `Infinity` answers at once. */
	speed?: number;
	seed?: number;
	port?: number;
	faults?: readonly Fault[];
	/** A wire fault hits the first request, and then one in this many. */
	faultEvery?: number;
	profile?: Partial<Profile>;
	quirks?: readonly Quirk[];
	/** Any other model is refused as unknown. By default all are served. */
	models?: readonly string[];
	/** Any other key is refused. By default none is needed. */
	apiKey?: string;
	/** Also serves a path that lacks its `/v1`, as a gateway does. Clients disagree on whether a base URL ends in it. */
	optionalV1?: boolean;
	/** In place of each model's own window and output cap. */
	limits?: Partial<Limits>;
	/** How many of the newest entries the ledger keeps. */
	ledgerLimit?: number;
	onBilled?: (entry: LedgerEntry) => void;
}

const rate = z.union([z.number().positive(), z.literal(Infinity)], "Expected a number above 0, or Infinity");

const settingsSchema = z.object({
	speed: rate.default(1),
	seed: z.int().default(1),
	port: z.int().min(0).max(65_535).default(0),
	faults: z.array(z.enum(FAULTS)).default([]),
	faultEvery: z.int().positive().default(3),
	quirks: z.array(z.enum(QUIRKS)).default([]),
	models: z.array(z.string()).optional(),
	apiKey: z.string().optional(),
	optionalV1: z.boolean().default(false),
	limits: z.strictObject({ contextTokens: z.int().positive(), outputTokens: z.int().positive() }).partial().default({}),
	ledgerLimit: z.int().positive().default(10_000),
	profile: z
		.strictObject({
			bytesPerToken: z.number().min(1).default(DEFAULT_PROFILE.bytesPerToken),
			firstTokenSeconds: z.number().nonnegative().default(DEFAULT_PROFILE.firstTokenSeconds),
			promptTokensPerSecond: rate.default(DEFAULT_PROFILE.promptTokensPerSecond),
			outputTokensPerSecond: rate.default(DEFAULT_PROFILE.outputTokensPerSecond),
			noise: z.number().nonnegative().default(DEFAULT_PROFILE.noise),
			minCacheTokens: z.int().nonnegative().default(DEFAULT_PROFILE.minCacheTokens),
		})
		.prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;

export function resolveSettings(options: SimulatorOptions): Settings {
	const parsed = settingsSchema.safeParse(options);
	if (!parsed.success) throw new RangeError(`Cannot start the simulator.\n${z.prettifyError(parsed.error)}`);
	return parsed.data;
}

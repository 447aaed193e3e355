import { DEFAULT_PROFILE, type Profile } from "@fanmeter/simulator";
import * as z from "zod";
import { readDataFile } from "../data-file.js";

const rate = z.number().positive();

const profileSchema = z
	.strictObject({
		bytesPerToken: z.number().min(1),
		firstTokenSeconds: z.number().nonnegative(),
		promptTokensPerSecond: rate,
		outputTokensPerSecond: rate,
		noise: z.number().nonnegative(),
		minCacheTokens: z.int().nonnegative(),
	} satisfies Record<keyof Profile, z.ZodType>)
	.partial();

/** The whole profile, so that a corpus says what it ran on even after the simulator's defaults have changed. */
export async function readProfile(path: string | undefined): Promise<Profile> {
	return { ...DEFAULT_PROFILE, ...(path && (await readDataFile(path, profileSchema, "a simulator profile"))) };
}

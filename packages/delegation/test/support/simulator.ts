import { createAnthropic } from "@ai-sdk/anthropic";
import { addUsage, NO_USAGE, speedOfTier } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import { startSimulator } from "@fanmeter/simulator";

const MODEL = "claude-sonnet-4-6";

/** The real Anthropic provider, over HTTP, against a simulator that is closed afterwards. */
export async function withSimulator(options, use) {
	const sim = await startSimulator({ speed: Infinity, ...options });
	try {
		return await use(createAnthropic({ baseURL: `${sim.url}/v1`, apiKey: "none" })(MODEL), sim);
	} finally {
		await sim.close();
	}
}

export const usageIn = (ledger) => ledger.reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE);

/** What the service billed, on the tier and in the region that it served each call. */
export function usdIn(ledger, prices) {
	const { costOf } = createPricer({ prices });
	return ledger.reduce(
		(sum, entry) => sum + costOf({ ...entry, time: null, speed: speedOfTier(entry.service_tier) }),
		0,
	);
}

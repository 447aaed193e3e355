import { createAnthropic } from "@ai-sdk/anthropic";
import { addUsage, NO_USAGE } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import { startSimulator } from "@fanmeter/simulator";

const MODEL = "claude-sonnet-4-6";
const pricer = createPricer();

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

export const usdIn = (ledger) =>
	ledger.reduce((sum, { usage }) => sum + pricer.costOf({ model: MODEL, time: null, speed: "standard", usage }), 0);

import { createPricer } from "@fanmeter/metering";
import { startSimulator } from "@fanmeter/simulator";
import { onTestFinished } from "vitest";
import { openModel } from "../../src/models.js";

const KEY = "sk-0123456789abcdef";
const RATES = { input: 2, cache_write_5m: 2.5, cache_read: 0.2, output: 10 };

/** The real AI SDK provider for a name, over HTTP, against a simulator that lives as long as the test. */
export async function connect({ name, path = "/v1", key = KEY }, options) {
	const sim = await startSimulator({ speed: Infinity, apiKey: KEY, ...options });
	onTestFinished(() => sim.close());
	const model = await openModel(name, {
		ANTHROPIC_BASE_URL: sim.url,
		OPENAI_BASE_URL: sim.url + path,
		GOOGLE_GEMINI_BASE_URL: sim.url,
		ANTHROPIC_API_KEY: key,
		OPENAI_API_KEY: key,
		GEMINI_API_KEY: key,
	});
	const prices = { [model.modelId]: RATES };
	const { costOf } = createPricer({ prices });
	async function billed() {
		await sim.idle();
		const { usage } = sim.totals();
		const refused = sim.ledger().filter(({ status }) => status === "error").length;
		return { usage, refused, usd: costOf({ model: model.modelId, time: null, speed: "standard", usage }) };
	}
	return { sim, model, prices, billed };
}

export const calling = (name, input) => ({ toolCalls: [{ name, input }] });

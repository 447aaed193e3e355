import { groupBy, isStandIn, promptTokens, type SessionAgent } from "@fanmeter/events";
import { missUsd } from "../cache/cache-model.js";
import type { Pricer } from "../pricing/pricer.js";
import { type Charge, chargedRates } from "./charge.js";

/** Code and JSON, which most replies are, run to about this on the current tokenisers. */
const BYTES_PER_TOKEN = 3;

/** Estimates what each charge that is only a lower bound leaves out, where no stated total makes up for it. */
export function estimateMissing(charges: Charge[], pricer: Pricer): void {
	const short = charges.filter(({ exact, stated, record }) => !exact && !stated && !record?.estimated);
	if (short.length === 0) return;
	const byAgent = groupBy(charges, ({ agent }) => agent);
	for (const [agent, own] of groupBy(short, ({ agent }) => agent)) {
		if (!agent) continue;
		const inputs = new Map<string, number>();
		for (const call of agent.calls) inputs.set(call.request_id, (inputs.get(call.request_id) ?? 0) + call.input_bytes);
		for (const charge of own) {
			const { record } = charge;
			if (!record) charge.missing_usd = estimateLost(agent, byAgent, pricer);
			else if (promptTokens(record.usage) === 0) charge.missing_usd = meanUsd(byAgent.get(agent));
			else {
				const bytes = (record.text_bytes ?? 0) + (record.thinking_bytes ?? 0) + (inputs.get(record.request_id) ?? 0);
				const tokens = Math.max(0, bytes / BYTES_PER_TOKEN - record.usage.output_tokens);
				charge.missing_usd = (tokens * (chargedRates(charge, pricer)?.output ?? 0)) / 1e6;
			}
		}
	}
}

/** An agent that lost a request lost one like its others. A subagent that shows none is like the session's others. */
function estimateLost(agent: SessionAgent, byAgent: Map<SessionAgent | null, Charge[]>, pricer: Pricer): number {
	const [first] = byAgent.get(agent) ?? [];
	if (first?.record && !isStandIn(first.record.request_id)) return meanUsd(byAgent.get(agent));
	if (agent.thread !== "subagent") return 0;
	const whole = [...byAgent].filter(([other]) => other?.thread === "subagent" && !other.incomplete);
	if (whole.length > 0) return sumUsd(whole.flatMap(([, charges]) => charges)) / whole.length;
	// What its last request read from the cache, earlier ones wrote.
	const rates = first && chargedRates(first, pricer);
	if (rates) return missUsd(first.usage.cache_read_tokens, rates) + (first.cost_usd ?? 0);
	return byAgent.values().next().value?.[0]?.cost_usd ?? 0;
}

function sumUsd(charges: Charge[]): number {
	return charges.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0);
}

function meanUsd(charges: Charge[] = []): number {
	return sumUsd(charges) / Math.max(1, charges.filter(({ cost_usd }) => cost_usd).length);
}

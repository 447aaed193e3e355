import {
	groupBy,
	isStandIn,
	promptTokens,
	type RequestRecord,
	type Session,
	type SessionAgent,
} from "@fanmeter/events";
import { missUsd } from "../cache/cache-model.js";
import type { Pricer } from "../pricing/pricer.js";
import { type Charge, chargedRates } from "./charge.js";

/** Code and JSON, which most replies are, run to about this on the current tokenisers. */
const BYTES_PER_TOKEN = 3;

/** Estimates what each charge that is only a lower bound leaves out, where no stated total makes up for it. */
export function estimateMissing(charges: Charge[], pricer: Pricer): void {
	const short = charges.filter(({ exact, stated, agent, record }) => !exact && !stated && agent && !record?.estimated);
	let inputs: Map<string, number> | undefined;
	let usual: Usual | undefined;
	short.forEach((charge) => {
		const { agent, record } = charge;
		if (record && promptTokens(record.usage) > 0) {
			inputs ??= measureInputs(charge.session);
			charge.missing_usd = estimateOutput(charge, record, inputs.get(record.request_id) ?? 0, pricer);
		} else if (agent) {
			usual ??= measureUsual(charges);
			charge.missing_usd = record ? (usual.requestUsd.get(agent) ?? 0) : estimateLost(agent, usual, pricer);
		}
	});
}

/** What the requests and subagents in sight cost. It is worked out once, since most of a session may be out of sight. */
interface Usual {
	byAgent: Map<SessionAgent | null, Charge[]>;
	requestUsd: Map<SessionAgent | null, number>;
	/** Null where no subagent is whole. */
	subagentUsd: number | null;
}

function measureUsual(charges: Charge[]): Usual {
	const byAgent = groupBy(charges, ({ agent }) => agent);
	const whole = [...byAgent].filter(([agent]) => agent?.thread === "subagent" && !agent.incomplete);
	return {
		byAgent,
		requestUsd: new Map(Array.from(byAgent, ([agent, own]) => [agent, meanUsd(own)])),
		subagentUsd: whole.length > 0 ? sumUsd(whole.flatMap(([, own]) => own)) / whole.length : null,
	};
}

/** The bytes of each request's calls. */
function measureInputs({ agents }: Session): Map<string, number> {
	const bytes = new Map<string, number>();
	for (const { calls } of agents) {
		calls.forEach(({ request_id: id, input_bytes }) => void bytes.set(id, (bytes.get(id) ?? 0) + input_bytes));
	}
	return bytes;
}

/** Some clients log a request's usage before its reply has ended, and the reply itself afterwards. */
function estimateOutput(charge: Charge, record: RequestRecord, inputBytes: number, pricer: Pricer): number {
	const bytes = (record.text_bytes ?? 0) + (record.thinking_bytes ?? 0) + inputBytes;
	const tokens = bytes / BYTES_PER_TOKEN - record.usage.output_tokens;
	return tokens > 0 ? (tokens * (chargedRates(charge, pricer)?.output ?? 0)) / 1e6 : 0;
}

/** An agent that lost a request lost one like its others. A subagent that shows none is like the session's others. */
function estimateLost(agent: SessionAgent, { byAgent, requestUsd, subagentUsd }: Usual, pricer: Pricer): number {
	const [first] = byAgent.get(agent) ?? [];
	if (first?.record && !isStandIn(first.record.request_id)) return requestUsd.get(agent) ?? 0;
	if (agent.thread !== "subagent") return 0;
	if (subagentUsd !== null) return subagentUsd;
	// What its last request read from the cache, earlier ones wrote.
	const rates = first && chargedRates(first, pricer);
	if (rates) return missUsd(first.usage.cache_read_tokens, rates) + (first.cost_usd ?? 0);
	return byAgent.values().next().value?.[0]?.cost_usd ?? 0;
}

function sumUsd(charges: Charge[]): number {
	return charges.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0);
}

function meanUsd(charges: Charge[]): number {
	return sumUsd(charges) / Math.max(1, charges.filter(({ cost_usd }) => cost_usd).length);
}

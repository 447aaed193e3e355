import { addSpend, type Ledger, promptTokens, type RequestRecord } from "@fanmeter/events";
import { costWithSearches, type PricedTree, type Pricer, priceLedger, type Rates } from "@fanmeter/metering";
import { describeCache, isRunning, type SessionState } from "./session-state.js";

/** Prices change on the hour or the half hour, and with a prompt's size. So rates that agree at both ends hold between. */
const QUOTE_MS = 30 * 60_000;
const QUOTE_TOKENS = 40_000;

/** All that is needed to add a session's next requests to its state, without its files or the price list. */
export interface Carry {
	state: SessionState;
	/** One text, which loads far quicker than a list. */
	requestIds: string;
	/** The main thread's last request. Its rates hold for a while, for requests like it. */
	last: RequestRecord & { time: number };
	rates: Rates;
}

/** Null where a later request could change how earlier ones are counted. */
export function carrySession({ agents, charges }: PricedTree, state: SessionState, pricer: Pricer): Carry | null {
	const records = charges.flatMap(({ record }) => record ?? []);
	const last = agents.find(({ thread }) => thread === "main")?.records.at(-1);
	const time = last?.time ?? null;
	// A subagent's request goes with the nearest of the main thread's, which may be yet to come.
	if (!last || time === null || records.some((record) => (record.time ?? Infinity) > time)) return null;
	const prompt = promptTokens(last.usage);
	const rates = pricer.ratesFor({ ...last, promptTokens: prompt });
	const later = pricer.ratesFor({ ...last, time: time + QUOTE_MS, promptTokens: prompt + QUOTE_TOKENS });
	if (!rates || JSON.stringify(rates) !== JSON.stringify(later)) return null;
	return { state, requestIds: records.map(({ request_id }) => request_id).join("\n"), last: { ...last, time }, rates };
}

/** The state after the lines that `growth` was read from. Null unless they hold nothing but new requests of the main thread. */
export function carryOn(carry: Carry, growth: Ledger, now: number): SessionState | null {
	const { state, rates } = carry;
	const [main, ...others] = growth.agents;
	if (others.length + growth.statements.length > 0 || state.subagents.some((one) => isRunning(one, now))) return null;
	if (!main) return state;
	if (main.session.id !== state.id || !main.records.every((record) => isQuoted(record, carry))) return null;
	const pricer: Pricer = {
		ratesFor: () => rates,
		costOf: ({ usage, web_searches = 0 }) => costWithSearches(usage, web_searches, rates),
	};
	const [{ session, total, charges }] = priceLedger(growth, pricer) as [PricedTree];
	return {
		...state,
		...(charges.length > 0 && describeCache(charges, pricer, state.lifetime)),
		simulated: state.simulated || session.simulated,
		total: addSpend(state.total, total),
	};
}

function isQuoted({ request_id, model, speed, inference_geo, time, usage }: RequestRecord, carry: Carry): boolean {
	const { last, requestIds } = carry;
	const [wait, growth] = [(time ?? -1) - last.time, promptTokens(usage) - promptTokens(last.usage)];
	const isAlike = model === last.model && speed === last.speed && inference_geo === last.inference_geo;
	const isNear = wait >= 0 && wait <= QUOTE_MS && growth >= 0 && growth <= QUOTE_TOKENS;
	return isAlike && isNear && !requestIds.includes(request_id);
}

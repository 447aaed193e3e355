import { NO_USAGE } from "@fanmeter/events";
import { createPricer, priceLedger } from "@fanmeter/metering";
import { advise } from "../../src/index.js";

/** $3 a million tokens in, 3.75 and 6 to write, 0.30 to read and 15 out. Its window is 200,000 tokens. */
export const SONNET = "claude-sonnet-4-5";
export const HAIKU = "claude-haiku-4-5";
export const OPUS = "claude-opus-4-8";
export const pricer = createPricer();

const START = new Date(2026, 8, 1, 9).getTime();
export const DAY = 86_400;

/** Prompts of these sizes, ten seconds apart. */
export const evenly = (prompts, from = 0, extra = {}) =>
	prompts.map((prompt, index) => ({ prompt, at: from + 10 * index, ...extra }));

export const growing = (count, first, step) => Array.from({ length: count }, (_, index) => first + step * index);

/** An agent whose requests, each `{prompt, at}` in tokens and seconds, are billed as a cache of this lifetime would. */
export function thread(id, requests, { lifetime = "5m", model: usual = SONNET, ...agent } = {}) {
	let last = null;
	const records = requests.map(
		({ prompt, at, output = 100, model = usual, speed = "standard", read, ...rest }, index) => {
			const alive = last && at - last.at <= (lifetime === "1h" ? 3600 : 300);
			const hit = alive && last.model === model && last.speed === speed && last.prompt <= prompt;
			const cache_read_tokens = read ?? (hit ? last.prompt : 0);
			const paid = model.includes("claude") ? `cache_write_${lifetime}_tokens` : "input_tokens";
			const usage = { ...NO_USAGE, cache_read_tokens, [paid]: prompt - cache_read_tokens, output_tokens: output };
			last = { prompt, at, model, speed };
			const time = at === null ? null : START + at * 1000;
			return {
				request_id: `${id}-${index}`,
				session_id: "s",
				agent_id: id,
				time,
				model,
				speed,
				usage,
				exact: true,
				...rest,
			};
		},
	);
	return { id, agent_type: "main", thread: "main", records, calls: [], arrivals: [], ...agent };
}

/** A subagent that its parent's request of this index started. */
export function child(id, requests, { parent = "main", by = 0, ...options } = {}) {
	const spawn = { tool_call_id: `call-${id}`, request_id: `${parent}-${by}`, called_at: null, returned_at: null };
	const fields = { agent_type: "scout", thread: "subagent", status: "completed", parent_id: parent, spawn };
	return thread(id, requests, { ...fields, ...options });
}

export function price(agents, { id = "s", source = "claude-code", statements = [], ...header } = {}) {
	return priceLedger([{ id, project: null, simulated: false, source, agents, statements, ...header }], pricer);
}

export const report = (agents, { source, ...options } = {}) =>
	advise(price(agents, { source }), { pricer, ...options });

export const bill = (agents) => price(agents)[0].total.cost_usd;

/** A call that an agent's request of this index made, with a result of so many tokens. */
export function call(agent, by, tokens, fields = {}) {
	const ids = { id: `${agent}-${by}-${tokens}`, request_id: `${agent}-${by}` };
	const sizes = { input_bytes: 0, result_bytes: tokens * 3.5 };
	return {
		...ids,
		name: "Read",
		kind: "read",
		...sizes,
		is_error: false,
		called_at: null,
		returned_at: null,
		...fields,
	};
}

/** Text of so many tokens, which an agent's request of this index was the first to send. */
export const arrival = (agent, first, kind, tokens, fields = {}) => ({
	request_id: `${agent}-${first}`,
	kind,
	bytes: tokens * 3.5,
	time: null,
	...fields,
});

import { runEventSchema } from "@fanmeter/events";
import { startSimulator } from "@fanmeter/simulator";
import { afterAll, expect, vi } from "vitest";
import { chatPolicy } from "../src/agent/chat-policy.js";
import { cleanUp, temporaryFolder } from "./server.js";

afterAll(cleanUp);

export const NESTED_LIST = "Plan a trip\n- Find flights\n- Find a hotel\n  - In Lisbon\n  - In Porto\n- Pack";

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });
export const ofType = (events, type) => events.filter((event) => event.type === type);
export const refusalOf = async (response) => ({ status: response.status, ...(await response.json()).error });

/** Valid events, from run.started to one run.finished, with no gap and no repeat, and every agent ended once. */
export function expectWholeJournal(events) {
	expect(events.map((event) => event.seq)).toEqual(events.map((_, index) => index + 1));
	for (const event of events) runEventSchema.parse(event);
	expect(ofType(events, "run.started")).toEqual([events[0]]);
	expect(ofType(events, "run.finished")).toEqual([events.at(-1)]);
	const agents = (type) => ofType(events, type).map((event) => event.agent_id);
	expect(agents("agent.finished").sort()).toEqual(agents("agent.spawned").sort());
}

/** Priced here, at the simulated model's list rates, so that the server's own pricing is not its own judge. */
export function ledgerCost(entries) {
	const microdollars = ({ usage }) =>
		3 * usage.input_tokens +
		3.75 * usage.cache_write_5m_tokens +
		0.3 * usage.cache_read_tokens +
		15 * usage.output_tokens;
	return entries.reduce((sum, entry) => sum + microdollars(entry), 0) / 1e6;
}

export type Model = Awaited<ReturnType<typeof startModel>>;

/** The simulator in this process. A reply to `[hold NAME]` waits for `release(NAME)`, and `policy` may answer first. */
export async function startModel({ policy = () => undefined, ...options } = {}) {
	const gates = new Map();
	const gate = (name) => {
		if (!gates.has(name)) {
			const entry = { arrivals: 0 };
			entry.open = new Promise((resolve) => Object.assign(entry, { release: resolve }));
			gates.set(name, entry);
		}
		return gates.get(name);
	};
	const requests = [];
	const simulator = await startSimulator({
		speed: 200,
		...options,
		async policy(request) {
			requests.push(request);
			const reply = policy(request) ?? chatPolicy(request);
			const name = /\[hold (\S+)\]/.exec(request.messages.at(-1).text)?.[1];
			if (name && !reply.toolCalls) {
				gate(name).arrivals += 1;
				await gate(name).open;
			}
			return reply;
		},
	});
	return {
		...simulator,
		requests,
		env: { FANMETER_SIM_URL: simulator.url },
		arrivals: (name) => gate(name).arrivals,
		holding: (name, count = 1) => until(() => expect(gate(name).arrivals).toBe(count)),
		release: (name) => gate(name).release(),
	};
}

/** The options of a server on an empty store. The suites in stores/ take this, or its like for PostgreSQL. */
export const newSqliteStore = async () => ({ data: temporaryFolder(), env: {} });

export function seededPicker(seed) {
	let state = seed;
	return (count) => {
		state = (state * 48_271) % 2_147_483_647;
		return state % count;
	};
}

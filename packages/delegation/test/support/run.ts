import { foldEvents, runEventSchema } from "@fanmeter/events";
import { createPricer, priceRun } from "@fanmeter/metering";
import { expect, vi } from "vitest";
import * as z from "zod";
import { runAgent } from "../../src/index.js";
import { PRICES } from "./model.js";

export const start = ({ limits, ...options }) =>
	runAgent({ prompt: "go", prices: PRICES, limits: { firstRetrySeconds: 0.001, ...limits }, ...options });

/** Runs to the end, and holds every run to the rules of the event stream. */
export async function finish(options, begin = start) {
	const run = begin(options);
	const events = [...(options.resumeFrom ?? [])];
	for await (const event of run) events.push(event);
	const result = await run.result;
	expectWellFormed(events);
	const tree = foldEvents(events);
	const priced = priceRun(tree, createPricer());
	const bill = (agent) => priced.agents.find(({ id }) => id === agent.id);
	expect(priced.total.usage).toEqual(result.usage);
	expect(tree.status).toBe(result.status);
	if (result.costUsd !== null) expect(priced.total.cost_usd).toBeCloseTo(result.costUsd, 9);
	const of = (type) => events.filter((event) => event.type === type);
	const tasks = () => JSON.parse(tree.tool_calls[0].output).results;
	return { ...result, events, tree, bill, of, tasks, codes: result.warnings.map(({ code }) => code) };
}

const OPENS = { "agent.spawned": "agent_id", "request.started": "request_id", "tool.called": "tool_call_id" };
const CLOSES = {
	"agent.finished": "agent_id",
	"request.finished": "request_id",
	"request.aborted": "request_id",
	"tool.finished": "tool_call_id",
};

/** No gaps; each agent, request and tool call opens once and closes once; an agent outlives all that it owns. */
function expectWellFormed(events) {
	const [owners, seen, faults] = [new Map(), new Set(), []];
	for (const [index, event] of events.entries()) {
		const rule = (holds, name) => holds || faults.push(`${event.seq} ${event.type}: ${name}`);
		const [opened, closed] = [event[OPENS[event.type]], event[CLOSES[event.type]]];
		rule(event.seq === index + 1, "gap");
		rule(runEventSchema.safeParse(JSON.parse(JSON.stringify(event))).success, "not an event");
		if (opened) {
			const owner = event.type === "agent.spawned" ? event.parent_id : event.agent_id;
			rule(!seen.has(opened) && (owner === null || owners.has(owner)), "opened twice, or by a finished agent");
			owners.set(opened, owner);
			seen.add(opened);
		}
		if (closed) rule(owners.delete(closed) && ![...owners.values()].includes(closed), "closed twice or too soon");
		if (event.type === "text.delta") rule(owners.has(event.request_id), "outside its request");
	}
	expect([...faults, ...owners.keys()]).toEqual([]);
	const parts = events.flatMap(({ content = [] }) => content);
	expect(parts.filter(({ type, tool_call_id }) => type === "tool_call" && !seen.has(tool_call_id))).toEqual([]);
	expect(events.findIndex(({ type }) => type === "run.finished")).toBe(events.length - 1);
}

/** Stores JSON, as a real one does. With `failsAt`, it stores that many events and then rejects. */
export function memoryJournal(failsAt = Infinity) {
	const journal = {
		events: [],
		appends: 0,
		async append(events) {
			journal.appends++;
			const room = failsAt - journal.events.length;
			journal.events.push(...JSON.parse(JSON.stringify(events.slice(0, room))));
			if (events.length > room) throw new Error("disk full");
		},
	};
	return journal;
}

/** The journals that a crash could have left of a run: one for each event. */
export const listCrashes = ({ events }) => events.map((_, at) => JSON.parse(JSON.stringify(events.slice(0, at + 1))));

export const tool = (execute, more = {}) => ({ inputSchema: z.looseObject({}), execute, ...more });

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 2 });

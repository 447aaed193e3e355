import { setTimeout as sleep } from "node:timers/promises";
import { startSimulator } from "@fanmeter/simulator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openModel } from "../src/models.js";
import { PRICES } from "./support/model.js";
import { actOut, scenario } from "./support/random-tree.js";
import { finish, memoryJournal, start, tool } from "./support/run.js";
import { usdIn } from "./support/simulator.js";

const MODEL = "scripted";
const TIERED = { [MODEL]: { ...PRICES.scripted, fast_multiplier: 2.5, flex_multiplier: 0.5 } };
const IMAGE = { type: "image-data", data: "iVBORw0KGgo=", mediaType: "image/png" };

/** It pauses after a task has been written, for long enough that its child starts early. */
function hesitating(model) {
	async function* relay(stream) {
		for await (const part of stream) {
			yield part;
			if (part.type === "tool-input-delta" && part.delta.includes("},")) await sleep(30, null, { ref: false });
		}
	}
	const doStream = async (options) => ({ stream: ReadableStream.from(relay((await model.doStream(options)).stream)) });
	return { specificationVersion: "v3", provider: model.provider, modelId: model.modelId, doStream };
}

async function play(sim, { endpoint, crashAt, cancelAt, meddling, options: given }) {
	const urls = { ANTHROPIC_BASE_URL: sim.url, OPENAI_BASE_URL: `${sim.url}/v1`, GOOGLE_GEMINI_BASE_URL: sim.url };
	const model = await openModel(`${endpoint.provider}:scripted`, {
		...urls,
		ANTHROPIC_API_KEY: "k",
		GEMINI_API_KEY: "k",
	});
	const writes = [];
	const write = (_, { toolCallId }) => writes.push(toolCallId);
	const tools = {
		write: tool(write),
		asks: tool(write, { needsApproval: true }),
		page: tool(() => "A page of text. ".repeat(400), { repeatable: true }),
		shot: tool(() => "", { toModelOutput: () => ({ type: "content", value: [IMAGE] }) }),
		throws: tool(() => Promise.reject(new Error("broken"))),
	};
	const controller = new AbortController();
	let run = null;
	const begin = (options) => (run = start(options));
	const watching = (journal) => ({
		append(events) {
			if (events.at(-1).seq >= cancelAt) controller.abort();
			for (const { at, agent, act } of meddling) {
				if (events.some(({ seq }) => seq === at)) run[act](agent === 0 ? "main" : `agent-${agent}`, "Be brief.");
			}
			return journal.append(events);
		},
	});
	const approve = () => writes.length % 2 === 0;
	const options = {
		...given,
		prices: TIERED,
		model: hesitating(model),
		tools,
		approve,
		prompt: "plan",
		signal: controller.signal,
	};
	const first = memoryJournal(crashAt);
	const hasCrashed = Boolean((await begin({ ...options, journal: watching(first) }).result).journalError);
	const ended = await finish({ ...options, journal: watching(memoryJournal()), resumeFrom: first.events }, begin);
	await sim.idle();
	return { ...ended, writes, hasCrashed };
}

function expectLimitsHeld({ tree, events, writes }, { limits }) {
	const change = { "request.started": 1, "request.finished": -1, "request.aborted": -1 };
	let open = 0;
	const peakCalls = Math.max(...events.map(({ type }) => (open += change[type] ?? 0)));
	const agents = tree.agents.filter(({ origin }) => origin !== "upkeep");
	expect(peakCalls).toBeLessThanOrEqual(limits.maxConcurrentCalls);
	expect(new Set(writes).size).toBe(writes.length);
	expect(agents.length).toBeLessThanOrEqual(limits.maxAgents);
	expect(Math.max(...agents.map(({ depth }) => depth))).toBeLessThanOrEqual(limits.maxDepth);
	for (const { agent_id, task_indexes = [0] } of events.filter(({ type }) => type === "agent.spawned")) {
		const turns = events.filter((event) => event.type === "request.finished" && event.agent_id === agent_id);
		expect(turns.length).toBeLessThanOrEqual(limits.maxTurns * task_indexes.length);
	}
}

/** No result or message is read twice, and a parent that completes has read the result of every background child. */
function expectNewsReadOnce({ tree, of }) {
	const read = of("inbox.read").flatMap(({ children }) => children);
	expect(new Set(read).size).toBe(read.length);
	for (const { id, status } of tree.agents) {
		const owed = tree.agents.filter(({ parent_id, background }) => parent_id === id && background);
		if (status === "completed") expect(read).toEqual(expect.arrayContaining(owed.map((child) => child.id)));
		const [sent, readings] = ["message.sent", "inbox.read"].map((type) =>
			of(type).filter((event) => event.agent_id === id),
		);
		expect(readings.reduce((sum, { messages }) => sum + messages, 0)).toBeLessThanOrEqual(sent.length);
	}
}

/** By the service's own ledger. Gives the share of the budget that was spent. */
function expectBudgetHeld({ events, costUsd, exact, hasCrashed }, ledger, { maxUsd }) {
	const billed = usdIn(ledger, TIERED);
	const held = events.reduce((sum, { held_usd = 0 }) => sum + held_usd, 0);
	expect(costUsd + held).toBeLessThanOrEqual(maxUsd);
	if (exact) expect(billed).toBeCloseTo(costUsd, 9);
	if (!hasCrashed) expect(billed).toBeLessThanOrEqual(costUsd + held + 1e-9);
	return billed / maxUsd;
}

const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;

test("over random trees, endpoints, limits, faults, crashes and cancels, every promise holds", async () => {
	const seen = new Set();
	async function holds(given) {
		const policy = actOut(given.plan, [...given.faults]);
		const sim = await startSimulator({ speed: Infinity, policy, quirks: given.endpoint.quirks });
		const timersBefore = timers();
		try {
			// `finish` has checked that every agent, request and tool call ends once, in order, with no gap in seq.
			const run = await play(sim, given);
			expect(timers()).toBeLessThanOrEqual(timersBefore);
			expectLimitsHeld(run, given.options);
			expectNewsReadOnce(run);
			if (expectBudgetHeld(run, sim.ledger(), given.options.limits) > 0.5) seen.add("half spent");
			// Any other 400 is a request that the service refused.
			const refusals = run.of("request.aborted").filter(({ reason }) => reason.includes("HTTP 400"));
			expect(refusals.length).toBeLessThanOrEqual(given.faults.filter(({ error }) => error?.status === 400).length);
			for (const { type, code, origin, reason, early, children } of run.events) {
				for (const each of [type, code, origin, reason, early && "early", children?.[0] && "background"])
					seen.add(each);
			}
			for (const { record } of run.of("request.finished")) seen.add(record.speed).add(record.inference_geo);
			seen.add(run.status);
		} finally {
			await sim.close();
		}
	}
	await fc.assert(fc.asyncProperty(scenario, holds), {
		seed: 4,
		numRuns: 100,
		endOnFailure: true,
	});
	const statuses = ["completed", "failed", "cancelled", "limit"];
	const faults = ["usage-corrected", "usage-distrusted", "usage-missing", "empty_answer", "lost"];
	const paths = [
		"half spent",
		"budget-reached",
		"upkeep",
		"approval.decided",
		"pack.chosen",
		"early",
		"background",
		"message.sent",
		"fast",
		"flex",
		"us",
	];
	expect([...statuses, ...faults, ...paths].filter((each) => !seen.has(each))).toEqual([]);
});

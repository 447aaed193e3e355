import fc from "fast-check";
import { expect, test } from "vitest";
import { finish, memoryJournal, start, tool } from "./support/run.js";
import { usdIn, withSimulator } from "./support/simulator.js";

const { plan } = fc.letrec((tie) => ({
	plan: fc.record({
		tool: fc.constantFrom(null, "write", "write", "throws", "unknown"),
		words: fc.constantFrom(1, 1, 300),
		children: fc.oneof({ maxDepth: 3 }, fc.constant([]), {
			arbitrary: fc.array(tie("plan"), { minLength: 1, maxLength: 3 }),
			weight: 3,
		}),
	}),
}));

const scenario = fc.record({
	plan,
	pack: fc.constantFrom(1, 1, 2),
	sharedPrefix: fc.constantFrom("auto", "wait", "off"),
	limits: fc.record({
		maxDepth: fc.constantFrom(3, 2, 1, 0),
		maxAgents: fc.integer({ min: 1, max: 12 }),
		maxConcurrentCalls: fc.integer({ min: 1, max: 4 }),
		maxTurns: fc.constantFrom(9, 9, 2),
		maxUsd: fc.constantFrom(5, 0.15, 0.08, 0.04),
		maxOutputTokens: fc.constantFrom(8192, 1000, 300),
	}),
	faults: fc.array(fc.constantFrom(null, null, null, null, "cut", 429, 500, 529, 400), { maxLength: 12 }),
	crashAt: fc.option(fc.nat(60), { freq: 2, nil: Infinity }),
	cancelAt: fc.option(fc.nat(80), { freq: 2, nil: Infinity }),
});

/** Each agent's goal is its plan, in JSON. */
function policyWith(faults) {
	return ({ messages }) => {
		const fault = faults.shift();
		if (typeof fault === "number") return { error: { status: fault } };
		const at = messages.findLastIndex(({ role, text }) => role === "user" && text.startsWith("{"));
		const { tool, words, children } = JSON.parse(messages[at].text.split("[fanmeter]")[0]);
		const tasks = children.map((child) => ({ goal: JSON.stringify(child) }));
		const calls = [tool && { name: tool, input: {} }, tasks.length && { name: "delegate_task", input: { tasks } }];
		const toolCalls = at === messages.length - 1 ? calls.filter(Boolean) : [];
		return { text: "word ".repeat(words), toolCalls, cut: fault === "cut" };
	};
}

async function play(model, { plan, faults: _, crashAt, cancelAt, ...given }) {
	const writes = [];
	const tools = {
		write: tool((_, { toolCallId }) => writes.push(toolCallId)),
		throws: tool(() => Promise.reject(new Error("broken"))),
	};
	const controller = new AbortController();
	const watching = (journal) => ({
		append(events) {
			if (events.at(-1).seq >= cancelAt) controller.abort();
			return journal.append(events);
		},
	});
	const options = { ...given, model, tools, prompt: JSON.stringify(plan), signal: controller.signal };
	const first = memoryJournal(crashAt);
	await start({ ...options, journal: watching(first) }).result;
	return { ...(await finish({ ...options, journal: watching(memoryJournal()), resumeFrom: first.events })), writes };
}

function peakCalls(events) {
	const change = { "request.started": 1, "request.finished": -1, "request.aborted": -1 };
	let open = 0;
	return Math.max(0, ...events.map(({ type }) => (open += change[type] ?? 0)));
}

const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;

test("over random trees, limits, faults, crashes and cancels, every promise holds", async () => {
	const statuses = new Set();
	const holds = (given) =>
		withSimulator({ policy: policyWith([...given.faults]) }, async (model, sim) => {
			const timersBefore = timers();
			// `finish` has checked that every agent, request and tool call ends once, in order, with no gap in seq.
			const { status, tree, events, of, writes, costUsd, exact } = await play(model, given);
			await sim.idle();
			const { limits } = given;
			statuses.add(status);
			expect(timers()).toBeLessThanOrEqual(timersBefore);
			expect(new Set(writes).size).toBe(writes.length);
			expect(tree.agents.length).toBeLessThanOrEqual(limits.maxAgents);
			expect(Math.max(...tree.agents.map(({ depth }) => depth))).toBeLessThanOrEqual(limits.maxDepth);
			expect(peakCalls(events)).toBeLessThanOrEqual(limits.maxConcurrentCalls);
			const turns = tree.agents.map(
				({ id }) => of("request.finished").filter(({ agent_id }) => agent_id === id).length,
			);
			expect(Math.max(...turns)).toBeLessThanOrEqual(limits.maxTurns * given.pack);

			const billed = usdIn(sim.ledger());
			const held = events.reduce((sum, { held_usd = 0 }) => sum + held_usd, 0);
			if (exact) expect(billed).toBeCloseTo(costUsd, 9);
			if (given.crashAt === Infinity) expect(billed).toBeLessThanOrEqual(costUsd + held + 1e-9);
			expect(costUsd + held).toBeLessThanOrEqual(limits.maxUsd);
			for (const { response_id, record } of of("request.finished")) {
				expect(record.usage).toEqual(sim.ledger().find(({ id }) => id === response_id).usage);
			}
		});
	await fc.assert(fc.asyncProperty(scenario, holds), { seed: 4, numRuns: 60 });
	expect(statuses).toEqual(new Set(["completed", "failed", "cancelled", "limit"]));
});

import { expect, test, vi } from "vitest";
import { fanOut, never, rootThen, scriptedModel, tick } from "./support/model.js";
import { finish, memoryJournal, start, tool, until } from "./support/run.js";

const writer = () => rootThen(fanOut(2), ({ turn, results }) => (turn === 1 ? { calls: [["write"]] } : results[0]));

test("the journal is written ahead of each model and tool call, one append at a time, and before any reader", async () => {
	const [stored, faults] = [[], []];
	let appending = false;
	const append = async (events) => {
		if (appending) faults.push("overlap");
		appending = true;
		await tick().then(tick);
		stored.push(...events);
		appending = false;
	};
	const count = (type) => stored.filter((event) => event.type === type).length;
	const model = rootThen(fanOut(3), ({ turn }) => {
		if (count("request.started") < model.calls.length) faults.push("early call");
		return turn === 1 ? { calls: [["write"]] } : "ok";
	});
	const write = tool(
		(_, { toolCallId }) => stored.some((event) => event.tool_call_id === toolCallId) || faults.push("early tool"),
	);
	const seen = [];
	for await (const event of start({ model, tools: { write }, journal: { append } })) {
		if (!stored.includes(event)) faults.push("early event");
		seen.push(event);
	}
	expect([faults, count("tool.finished"), seen]).toEqual([[], 4, stored]);
});

test("text reaches the journal while its call is still open, and what arrives during an append is one batch", async () => {
	let sink = null;
	let release = null;
	const batches = [];
	const append = (events) => {
		if (events[0].type !== "text.delta") return Promise.resolve();
		batches.push(events.map(({ text }) => text));
		return new Promise((resolve) => (release = resolve));
	};
	const model = scriptedModel(() => ({ stream: new ReadableStream({ start: (given) => (sink = given) }) }));
	const run = start({ model, journal: { append } });
	const say = (delta) => sink.enqueue({ type: "text-delta", id: "0", delta });
	await until(() => sink);
	say("a");
	await until(() => batches.length === 1);
	["b", "c"].forEach(say);
	await tick();
	release();
	await until(() => batches.length === 2);
	run.suspend();
	await run.result;
	expect(batches).toEqual([["a"], ["b", "c"]]);
});

test("after a rejected append nothing more is written or started", async () => {
	const journal = { append: vi.fn().mockRejectedValue(new Error("fenced")) };
	const model = writer();
	const result = await start({ model, journal }).result;
	expect(result).toMatchObject({
		status: "failed",
		error: expect.stringContaining("fenced"),
		journalError: Error("fenced"),
	});
	expect([journal.append.mock.calls.length, model.calls.length]).toEqual([1, 0]);
});

test.each([1, 2])("with pack %i, a run resumes from any point, and repeats no finished call", async (pack) => {
	const options = { pack, tools: { write: tool(() => "wrote", { repeatable: true }) } };
	const whole = await finish({ ...options, model: writer() });
	const costless = (text) => text.replace(/"cost_usd":[\d.]+/g, "");
	for (let length = 0; length <= whole.events.length; length++) {
		const journal = memoryJournal(length);
		await start({ ...options, model: writer(), journal }).result;
		const model = writer();
		const resumed = await finish({ ...options, model, resumeFrom: journal.events });
		const paid = journal.events.filter(({ type }) => type === "request.finished").length;
		expect(model.calls.length + paid).toBe(whole.tree.requests.length);
		expect(costless(resumed.reply)).toBe(costless(whole.reply));
		if (resumed.of("request.aborted").length > 0) continue;
		expect(resumed.tasks().map(({ cost_usd }) => cost_usd)).toEqual(whole.tasks().map(({ cost_usd }) => cost_usd));
	}
});

/** The journal of a run that died while both of its children were in a tool. */
async function diedInTools(options = {}) {
	const journal = memoryJournal();
	const execute = vi.fn(never);
	const run = start({ model: writer(), tools: { write: tool(execute) }, journal, ...options });
	await until(() => execute.mock.calls.length === 2);
	run.suspend();
	await run.result;
	return journal.events;
}

test.each([
	{ repeatable: false, runs: 0, want: "may or may not have taken effect" },
	{ repeatable: true, runs: 2, want: "wrote" },
])(
	"a tool in flight at a crash, repeatable: $repeatable, runs $runs more times",
	async ({ repeatable, runs, want }) => {
		const execute = vi.fn(() => "wrote");
		const tools = { write: tool(execute, { repeatable }) };
		const { tasks, codes } = await finish({ model: writer(), tools, resumeFrom: await diedInTools() });
		expect([execute.mock.calls.length, tasks()[0].summary]).toEqual([runs, expect.stringContaining(want)]);
		expect(codes.includes("tool-interrupted")).toBe(!repeatable);
	},
);

test.each([
	{ change: "an aborted signal", options: { signal: AbortSignal.abort() }, status: "cancelled", calls: 0 },
	{ change: "no delegation", options: { limits: { maxDepth: 0, maxTurns: 1 } }, status: "completed", calls: 1 },
])("a resume with $change closes all that was open", async ({ options, status, calls }) => {
	const model = writer();
	expect((await finish({ model, resumeFrom: await diedInTools(), ...options })).status).toBe(status);
	expect(model.calls).toHaveLength(calls);
});

test("a lost call is charged for its prompt and its journalled text, and its reservation is let go", async () => {
	const journal = memoryJournal();
	const half = { type: "text-delta", id: "0", delta: "x".repeat(3000) };
	const model = rootThen(fanOut(10), () => ({ stream: new ReadableStream({ start: (sink) => sink.enqueue(half) }) }));
	const run = start({ model, journal, limits: { maxUsd: 1 } });
	await until(() => journal.events.filter(({ type }) => type === "text.delta").length === 4);
	run.suspend();
	await run.result;
	const { status, exact, of, tasks } = await finish({ model: rootThen(fanOut(10)), resumeFrom: journal.events });
	expect([status, exact, tasks().filter(({ status }) => status === "completed").length]).toEqual([
		"completed",
		false,
		10,
	]);
	const [{ record, reason, held_usd }] = of("request.aborted");
	expect([reason, held_usd, record.estimated, record.usage.output_tokens]).toEqual(["lost", undefined, true, 1256]);
	expect(record.usage.cache_write_5m_tokens).toBeGreaterThan(300);
});

test("a run that crashes in every call still comes to its budget", async () => {
	const journal = memoryJournal();
	let run = null;
	const model = scriptedModel(() => run.suspend() ?? "lost");
	run = start({ model, journal, limits: { maxUsd: 0.05 } });
	while ((await run.result).journalError) run = start({ model, journal, resumeFrom: [...journal.events] });
	const { status, exact, costUsd } = await finish({ model, resumeFrom: journal.events });
	expect([status, exact]).toEqual(["limit", false]);
	expect(costUsd).toBeLessThanOrEqual(0.05);
});

test.each([
	{ spent: "before the crash", shift: (index) => (index === 0 ? -7e6 : 0), status: "limit" },
	{ spent: "while the run was down", shift: () => -7e6, status: "completed" },
])("two hours spent $spent leave a run with status $status", async ({ shift, status }) => {
	const resumeFrom = (await diedInTools()).map((event, index) => ({ ...event, time: event.time + shift(index) }));
	const { events, ...result } = await finish({ model: writer(), resumeFrom });
	const again = await finish({ model: writer(), resumeFrom: events.slice(0, resumeFrom.length + 1) });
	expect([result.status, again.status]).toEqual([status, status]);
});

test.each([
	{ damage: (events) => events.toSpliced(2, 1), want: "resumeFrom[2] has seq 4 where 3 was due" },
	{ damage: (events) => events.map((event) => JSON.stringify(event)), want: "resumeFrom[0] is not an event" },
	{ damage: (events) => events.with(1, { ...events[1], run_id: "x" }), want: "resumeFrom[1] belongs to another run" },
	{ damage: (events) => events.with(0, { ...events[0], source: "claude-code" }), want: "by this engine" },
])("a damaged journal is refused: $want", async ({ damage, want }) => {
	const resumeFrom = damage(await diedInTools());
	expect(() => start({ model: writer(), resumeFrom })).toThrow(want);
});

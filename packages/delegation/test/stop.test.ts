import { getEventListeners } from "node:events";
import { expect, test, vi } from "vitest";
import { fanOut, httpError, never, rootThen, scriptedModel, tick } from "./support/model.js";
import { finish, start, tool, until } from "./support/run.js";

test("one signal ends every call, tool and queued task, even those that ignore it", async () => {
	const controller = new AbortController();
	const toolSignals = [];
	const cancel = vi.fn(never);
	const half = [
		{ type: "text-delta", id: "0", delta: "Hal" },
		{ type: "tool-call", toolCallId: "half", toolName: "hang", input: "{}" },
	];
	const stream = new ReadableStream({ start: (sink) => half.map((part) => sink.enqueue(part)), cancel });
	const scripts = { "task 0": () => ({ calls: [["hang"], ["hang"]] }), "task 1": () => ({ stream }) };
	const model = rootThen(fanOut(5), ({ goal }) => (scripts[goal] ?? never)());
	const tools = { hang: tool((_, { signal }) => toolSignals.push(signal) && never()) };
	const finished = finish({ model, tools, signal: controller.signal, limits: { maxConcurrentCalls: 2 } });
	await until(() => model.calls.length === 4 && toolSignals.length === 1);
	controller.abort();
	const { status, tree, exact } = await finished;
	expect([status, exact]).toEqual(["cancelled", false]);
	expect(tree.agents.map(({ status, text }) => status + text)).toEqual(Array(6).fill("cancelled"));
	expect([...model.calls.slice(2).map(({ signal }) => signal), ...toolSignals].map(({ aborted }) => aborted)).toEqual([
		true,
		true,
		true,
	]);
	expect(cancel).toHaveBeenCalledOnce();
	expect(tree.tool_calls.slice(1).map(({ output }) => output)).toEqual([
		expect.stringContaining("was stopped"),
		expect.stringContaining("Not run"),
	]);
});

test("a stop reaches tasks that are too far back in the queue to have started", async () => {
	const controller = new AbortController();
	const model = rootThen(fanOut(200), () => controller.abort() ?? never());
	const { tree } = await finish({
		model,
		signal: controller.signal,
		limits: { maxAgents: 201, maxConcurrentCalls: 1 },
	});
	expect(tree.agents.map(({ status }) => status)).toEqual(Array(201).fill("cancelled"));
});

test("a stream that arrives after the stop is cancelled unread", async () => {
	const controller = new AbortController();
	const cancel = vi.fn();
	const model = scriptedModel(() => {
		controller.abort();
		return tick().then(() => ({ stream: new ReadableStream({ cancel }) }));
	});
	expect((await finish({ model, signal: controller.signal })).status).toBe("cancelled");
	await until(() => cancel.mock.calls.length === 1);
});

test("a signal that is already aborted costs nothing", async () => {
	const model = scriptedModel(() => "hi");
	expect(await finish({ model, signal: AbortSignal.abort() })).toMatchObject({ status: "cancelled", costUsd: 0 });
	expect(model.calls).toEqual([]);
});

test("maxSeconds stops a run whose model never answers", async () => {
	const { status, error } = await finish({ model: scriptedModel(never), limits: { maxSeconds: 0.05 } });
	expect([status, error]).toEqual(["limit", expect.stringContaining("maxSeconds")]);
});

test("a model that does no I/O cannot shut out a timer", async () => {
	const model = scriptedModel(() => ({ calls: [["none"]] }));
	const limits = { maxTurns: 1e9, maxUsd: 1e6, maxSeconds: 0.05 };
	const { error } = await start({ model, limits }).result;
	expect(error).toContain("maxSeconds");
});

test.each([{ status: 529 }, { status: 500 }])(
	"a stop ends the wait after HTTP $status, and leaves no timer",
	async ({ status }) => {
		vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
		try {
			const controller = new AbortController();
			const model = scriptedModel(() => Promise.reject(httpError(status, { "retry-after": "600" })));
			const finished = finish({ model, signal: controller.signal });
			while (vi.getTimerCount() < 2) await tick();
			controller.abort();
			expect((await finished).status).toBe("cancelled");
			expect([vi.getTimerCount(), getEventListeners(controller.signal, "abort")]).toEqual([0, []]);
		} finally {
			vi.useRealTimers();
		}
	},
);

test("a journal that hangs cannot outlast a stop", async () => {
	vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
	try {
		const run = start({ model: scriptedModel(never), journal: { append: never }, signal: AbortSignal.abort() });
		await vi.advanceTimersByTimeAsync(10_000);
		expect(await run.result).toMatchObject({ status: "failed", error: expect.stringContaining("still pending") });
	} finally {
		vi.useRealTimers();
	}
});

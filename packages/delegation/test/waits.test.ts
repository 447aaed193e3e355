import { APICallError } from "@ai-sdk/provider";
import { expect, test } from "vitest";
import { delegating, ending, fanOut, httpError, never, openReply, rootThen, scriptedModel } from "./support/model.js";
import { finish } from "./support/run.js";

const HELLO = { type: "text-delta", id: "0", delta: "Hello" };
const failsOnce = (first) => {
	const model = scriptedModel(() => (model.calls.length === 1 ? first() : "Hello"));
	return model;
};

test("a stream that stays open after its end is whole, and is paid for once", async () => {
	const model = scriptedModel(() => openReply(HELLO, ending()));
	const { reply, exact } = await finish({ model });
	expect([reply, exact, model.calls.length, model.calls[0].signal.aborted]).toEqual(["Hello", true, 1, true]);
});

test("a silent model is given up, charged for its prompt, and given twice as long", async () => {
	const { reply, of } = await finish({ model: failsOnce(never), limits: { maxIdleSeconds: 0.1 } });
	expect([reply, of("request.started").map(({ idle_seconds }) => idle_seconds)]).toEqual(["Hello", [0.1, 0.2]]);
	expect(of("agent.waiting")).toMatchObject([
		{ cause: "retry", retry: 1, detail: expect.stringContaining("maxIdleSeconds") },
	]);
	expect(of("request.aborted")[0].record.cost_usd).toBeGreaterThan(0);
});

test.each([
	{ cause: "retry", options: { model: failsOnce(() => Promise.reject(httpError(500))) } },
	{ cause: "cooldown", options: { model: failsOnce(() => Promise.reject(httpError(429))) } },
	{ cause: "queue", options: { model: rootThen(fanOut(2)), limits: { maxConcurrentCalls: 1 } } },
	{ cause: "budget", options: { model: rootThen(fanOut(2)), limits: { maxUsd: 0.4 } } },
	{ cause: "prefix", options: { model: rootThen(fanOut(2)), sharedPrefix: "wait" } },
])("a wait for the $cause is an event", async ({ cause, options }) => {
	const { status, of } = await finish(options);
	expect([status, of("agent.waiting")[0].cause]).toEqual(["completed", cause]);
});

test("a 429 for a spent quota is not tried again", async () => {
	const responseBody = '{"error":{"code":"insufficient_quota"}}';
	const error = new APICallError({ message: "No", url: "", requestBodyValues: {}, statusCode: 429, responseBody });
	const model = failsOnce(() => Promise.reject(error));
	expect([(await finish({ model })).code, model.calls.length]).toEqual(["quota", 1]);
});

test("a Retry-After that outlasts the run keeps every agent from that model, and no other", async () => {
	const busy = scriptedModel(() => Promise.reject(httpError(429, { "retry-after": "86400" })));
	const tasks = ["busy", "busy", "general"].map((agent_type) => ({ goal: "work", agent_type }));
	const agentTypes = { busy: { model: busy } };
	const run = await finish({ model: rootThen(delegating({ tasks })), agentTypes, limits: { maxConcurrentCalls: 1 } });
	expect(run.tasks().map(({ code }) => code)).toEqual(["rate_limited", "rate_limited", undefined]);
	expect(busy.calls).toHaveLength(1);
});

test("a call with no retry left still starts the cooldown for the others", async () => {
	const refusal = httpError(429, { "retry-after": "0.05" });
	const model = rootThen(fanOut(2), ({ goal }) => (goal === "task 0" ? Promise.reject(refusal) : "ok"));
	const { of } = await finish({ model, limits: { maxRetries: 0, maxConcurrentCalls: 1 } });
	const [, refused, next] = of("request.started");
	expect(next.time - refused.time).toBeGreaterThanOrEqual(49);
});

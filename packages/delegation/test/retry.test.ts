import { APICallError, TypeValidationError } from "@ai-sdk/provider";
import { expect, test } from "vitest";
import { backoffMs, readFailure } from "../src/calls/failure.js";
import { fanOut, httpError, rootThen, scriptedModel, tick } from "./support/model.js";
import { finish, until } from "./support/run.js";

const rejects = (error) => () => Promise.reject(error);
const streams = (error) => () => ({ stream: ReadableStream.from([{ type: "error", error }]) });
const network = (code) => new APICallError({ message: code, url: "", requestBodyValues: {}, cause: { code } });

test.each([
	...[429, 500, 503, 529].map((status) => ({ fault: status, fails: rejects(httpError(status)), calls: 3 })),
	...[400, 401, 404, 409, 501].map((status) => ({ fault: status, fails: rejects(httpError(status)), calls: 1 })),
	{ fault: 504, fails: rejects(httpError(504)), calls: 3, exact: false },
	{ fault: "a refused connection", fails: rejects(network("ECONNREFUSED")), calls: 3 },
	{ fault: "a reset connection", fails: rejects(network("ECONNRESET")), calls: 3, exact: false },
	{ fault: "a missing key", fails: rejects(new Error("no API key")), calls: 1 },
	{ fault: "an early end", fails: () => ({ text: "Hal", cut: true }), calls: 3, exact: false },
	{ fault: "an interrupted finish", fails: () => ({ text: "Hal", finish: "interrupted" }), calls: 3, exact: false },
	{ fault: "overload in the stream", fails: streams({ type: "overloaded_error" }), calls: 3, exact: false },
	{ fault: "a 400 in the stream", fails: streams({ type: "invalid_request_error" }), calls: 1, exact: false },
])("$fault is tried $calls times", async ({ fails, calls, exact = true }) => {
	const model = scriptedModel(fails);
	const result = await finish({ model, limits: { maxRetries: 2 } });
	expect(result).toMatchObject({ status: "failed", reply: "", exact });
	expect(model.calls).toHaveLength(calls);
});

test.each([
	{ finish: "length", status: "limit" },
	{ finish: "content-filter", status: "failed" },
])("a reply that ends in $finish is not passed off as complete", async (ending) => {
	const model = scriptedModel(() => ({ text: "Hal", ...ending }));
	expect(await finish({ model })).toMatchObject({ status: ending.status, reply: "Hal" });
});

test("one 429 holds the whole tree for its Retry-After, and then one call goes first", async () => {
	const starts = [];
	const model = rootThen(fanOut(6), async () => {
		starts.push({ time: performance.now(), running: model.running });
		if (starts.length === 1) throw httpError(429, { "retry-after": "0.15" });
		await tick().then(tick);
		return "ok";
	});
	const { status } = await finish({ model, limits: { maxConcurrentCalls: 3 } });
	expect([status, starts.length]).toEqual(["completed", 7]);
	expect(starts[3].time - starts[0].time).toBeGreaterThanOrEqual(150);
	expect(starts.slice(3).map(({ running }) => running)).toEqual([1, 1, 2, 3]);
});

test("the retry after a cooldown does not wait for a long call that was already running", async () => {
	let attempts = 0;
	const model = rootThen(fanOut(2), ({ goal }) => {
		if (goal === "task 0") return until(() => attempts === 2).then(() => "ok");
		return ++attempts === 1 ? Promise.reject(httpError(429)) : "ok";
	});
	expect((await finish({ model })).tasks()).toMatchObject([{ status: "completed" }, { status: "completed" }]);
});

test("a Retry-After beyond the run's deadline fails at once", async () => {
	const model = scriptedModel(rejects(httpError(429, { "retry-after": "86400" })));
	expect(await finish({ model })).toMatchObject({ status: "failed", error: expect.stringContaining("429") });
});

test.each([
	{ headers: {}, retries: 0, least: 100, most: 150 },
	{ headers: { "retry-after": "soon" }, retries: 3, least: 800, most: 1200 },
	{ headers: { "retry-after-ms": "2500" }, retries: 0, least: 2500, most: 2550 },
	{ headers: { "retry-after": new Date(Date.now() + 9e5).toUTCString() }, retries: 0, least: 6e5, most: 91e4 },
])("the wait after $headers and $retries retries is jittered from $least ms", ({ headers, retries, least, most }) => {
	const waits = Array.from({ length: 20 }, () => backoffMs(readFailure(httpError(429, headers), false), retries, 100));
	expect(new Set(waits).size).toBeGreaterThan(10);
	expect(waits.filter((wait) => !(wait >= least && wait <= most))).toEqual([]);
});

const answered = (statusCode, body) =>
	new APICallError({ message: "Bad Request", url: "", requestBodyValues: {}, statusCode, responseBody: body });
const unreadable = (value) => new TypeValidationError({ value, cause: new Error("A schema. ".repeat(2000)) });

test.each([
	{ error: answered(400, '{"error":"No tools here"}'), says: "No tools here (HTTP 400)" },
	{ error: answered(422, '{"detail":[{"msg":"Field required"}]}'), says: "Field required (HTTP 422)" },
	{ error: answered(400, "No such adapter"), says: "No such adapter (HTTP 400)" },
	{ error: answered(400, "<html>Proxy</html>"), says: "Bad Request (HTTP 400)" },
	{ error: answered(400, "Input is too long for requested model."), code: "context_window" },
	{ error: answered(400, "Input length 9 exceeds the maximum allowed input length of 8."), code: "context_window" },
	{ error: answered(429, "This would exceed your account's monthly spend limit."), code: "quota" },
	{ error: answered(429, '{"message":"Insufficient balance"}'), code: "quota" },
	{ error: unreadable({ type: "response.created", odd: "x".repeat(9000) }), says: '{"type":"response.created"' },
])("what no wait mends is tried once, and explained in brief: $says $code", async ({ error, says = "", code }) => {
	const model = scriptedModel(error.statusCode ? rejects(error) : streams(error));
	const result = await finish({ model });
	expect([model.calls.length, result.code]).toEqual([1, code ?? "provider_error"]);
	expect(result.error).toContain(says);
	expect(result.error.length).toBeLessThan(700);
});

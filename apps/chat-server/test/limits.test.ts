import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Client, clientOf, metricOf } from "./client.js";
import { type Model, refusalOf, startModel, until } from "./harness.js";
import { startServer, type TestServer } from "./server.js";

let model: Model;
let server: TestServer;
let ann: Client;
let path: string;
const as = (user) => clientOf(server, `${user}-secret`);
beforeAll(async () => {
	model = await startModel();
	const tokens = ["ann", "busy", "watcher"].map((user) => `${user}:${user}-secret`).join();
	server = await startServer({
		env: { ...model.env, FANMETER_TOKENS: tokens },
		config: {
			server: { runs_per_user: 2, streams_per_user: 2 },
		},
	});
	ann = as("ann");
	path = `/api/conversations/${await ann.create()}/messages`;
});
afterAll(() => model.close());

test("every route under /api and /v1 is described, and wants the right token", async () => {
	const { paths } = await (await fetch(`${server.url}/openapi.json`)).json();
	expect(
		paths["/api/conversations/{id}/messages"].post.requestBody.content["application/json"].schema.required,
	).toEqual(["text"]);
	const routes = Object.entries(paths)
		.filter(([route]) => /^\/(api|v1)/.test(route))
		.flatMap(([route, methods]) => Object.keys(methods).map((method) => [method.toUpperCase(), route]));
	expect(routes).toHaveLength(18);
	for (const [method, route] of [...routes, ["GET", "/api/unknown"]]) {
		for (const authorization of ["", "Bearer ann-secre", "Bearer ann-secrets", "ann-secret"]) {
			const refusal = await refusalOf(await server.api(method, route, undefined, { authorization }));
			expect(refusal, `${method} ${route}`).toMatchObject({ status: 401, code: "unauthorized" });
		}
	}
});

test.each([
	{ what: "cut JSON", body: '{"text": "a', status: 400, param: "body", says: "not valid JSON" },
	{ what: "no body", body: "", status: 400, param: "body", says: "expected object" },
	{ what: "a missing field", body: '{"txt": "a"}', status: 400, param: "text", says: "expected string" },
	{ what: "a field of the wrong type", body: '{"text": 1}', status: 400, param: "text", says: "expected string" },
	{ what: "blank text", body: '{"text": " \\n"}', status: 400, param: "text", says: "some text" },
	{ what: "Latin-1", body: Buffer.from('{"text": "café"}', "latin1"), status: 400, param: "body", says: "UTF-8" },
	{ what: "a form", body: "text=a", type: "text/plain", status: 400, param: "content-type", says: "application/json" },
	{
		what: "long text",
		body: JSON.stringify({ text: "a".repeat(200_001) }),
		status: 413,
		param: "text",
		says: "200000",
	},
	{ what: "a large body", body: JSON.stringify({ text: "a".repeat(2 ** 21) }), status: 413, says: "2097152 bytes" },
])("$what gets $status, with the reason", async ({ body, type = "application/json", status, param, says }) => {
	const headers = { authorization: "Bearer ann-secret", "content-type": type };
	const refusal = await refusalOf(await fetch(server.url + path, { method: "POST", headers, body }));
	expect(refusal).toMatchObject({ status, message: expect.stringContaining(says) });
	expect(refusal.param).toBe(param);
});

test("a client that sends all of a huge body before it reads still gets its 413", async () => {
	const headers = { authorization: "Bearer ann-secret", "content-type": "application/json" };
	for (const framing of [{}, { "transfer-encoding": "chunked" }]) {
		const sending = request(server.url + path, { method: "POST", headers: { ...headers, ...framing } });
		const [[response]] = await Promise.all([once(sending, "response"), once(sending.end(Buffer.alloc(2e7)), "finish")]);
		expect([response.resume().statusCode, response.headers.connection]).toEqual([413, undefined]);
	}
});

test.each(["application/json", "application/x-www-form-urlencoded", "text/plain;charset=UTF-8"])(
	"a request with no body may name the type %s",
	async (type) => {
		const headers = { "content-type": type };
		const { id } = await ann.json("POST", "/api/conversations", undefined, headers);
		expect((await ann.api("DELETE", `/api/conversations/${id}`, undefined, headers)).status).toBe(204);
	},
);

test.each(["limit=0", "limit=x", "cursor=%00"])("the query %s gets 400 naming its field", async (query) => {
	const refusal = await refusalOf(await ann.api("GET", `/api/conversations?${query}`));
	expect(refusal).toMatchObject({ status: 400, param: query.split("=")[0] });
});

test("a run past the user's limit gets 429 until one ends", async () => {
	const busy = as("busy");
	const [first] = [await busy.send("[hold busy]"), await busy.send("[hold busy]")];
	await expect(busy.send("third")).rejects.toThrow(/429.*too_many_runs.*2 runs/);
	await ann.finished(await ann.send("Others are not held up"));
	await busy.cancel(first);
	await busy.finished(first);
	await busy.send("third");
});

test("a stream past the user's limit gets 429 until one closes", async () => {
	const watcher = as("watcher");
	const events = `/api/runs/${await watcher.send("[hold watch]")}/events`;
	const open = [await watcher.api("GET", events), await watcher.api("GET", events)];
	expect(await refusalOf(await watcher.api("GET", events))).toMatchObject({ status: 429, code: "too_many_streams" });
	await Promise.all(open.map((response) => response.body.cancel()));
	await until(async () => expect(await metricOf(server, "fanmeter_streams_open")).toBe(0));
	expect((await watcher.api("GET", events)).status).toBe(200);
});

test("requests past the rate get 429, and wrong tokens use up nobody's share", async () => {
	const strict = await startServer({ config: { server: { requests_per_minute: 2 } } });
	const statuses = [];
	for (const token of ["x", "y", "z", strict.token, strict.token]) {
		statuses.push((await clientOf(strict, token).api("GET", "/api/me")).status);
	}
	expect(statuses).toEqual([401, 401, 429, 200, 200]);
	const refused = await strict.api("GET", "/api/me");
	expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
	expect(await refusalOf(refused)).toMatchObject({
		status: 429,
		message: expect.stringContaining("2 requests a minute"),
	});
	expect((await fetch(`${strict.url}/healthz`)).status).toBe(200);
});

test("the page may load nothing from elsewhere, and the model is offered no tool but delegation", async () => {
	const policy = (await fetch(server.url)).headers.get("content-security-policy");
	expect(new Set(policy.split(";").flatMap((directive) => directive.split(" ").slice(1)))).toEqual(
		new Set(["'none'", "'self'"]),
	);
	expect(policy).toContain("default-src 'none'");
	await ann.finished(await ann.send("tools?"));
	expect(model.requests.at(-1).tools.map(({ name }) => name)).toEqual(["delegate_task"]);
});

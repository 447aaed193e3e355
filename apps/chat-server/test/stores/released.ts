// Each folder in data/ holds what a release stored and answered before it was killed in the middle of a run: 0.1.0 is
// commit 0b21769, and the next is named by its commit. The PostgreSQL dumps leave out BullMQ's own schema.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clientOf } from "../client.js";
import { expectWholeJournal, ofType, startModel } from "../harness.js";
import { startServer } from "../server.js";
import { query } from "../system/postgres.js";

/** Every field, parameter, status and enum value of a description, as a path each. Prose may change. */
function promises(node, path = "") {
	if (typeof node !== "object" || node === null) return [`${path} = ${node}`];
	if (Array.isArray(node)) return node.flatMap((item) => promises(item, `${path}[${item?.name ?? ""}]`));
	return Object.entries(node)
		.filter(([key]) => !["description", "summary", "version", "maxItems"].includes(key))
		.flatMap(([key, value]) => promises(value, `${path}/${key}`));
}

export function releasedTests(newStore) {
	describe.each(["0.1.0", "85c9368"])("release %s", (release) => declareFor(release, newStore));
}

function declareFor(release, newStore) {
	const folder = join(import.meta.dirname, "..", "data", release);
	const read = (name) => readFileSync(join(folder, name), "utf8");
	let [model, server, ann, released] = [];
	beforeAll(async () => {
		model = await startModel();
		const store = await newStore();
		const { DATABASE_URL } = store.env;
		if (DATABASE_URL) await query(DATABASE_URL, read("postgres.sql"));
		else copyFileSync(join(folder, "fanmeter.db"), join(store.data, "fanmeter.db"));
		released = JSON.parse(read(DATABASE_URL ? "postgres.json" : "sqlite.json"));
		server = await startServer({ ...store, env: { ...store.env, ...model.env, FANMETER_TOKENS: "ann:a-secret" } });
		ann = clientOf(server);
	});
	afterAll(() => server.kill().then(model.close));

	test("a released database gives every field and event that its release gave", async () => {
		for (const [path, answer] of Object.entries(released.answers)) {
			const response = await ann.api("GET", path);
			if (typeof answer === "string") expect(await response.text()).toBe(answer);
			else expect(await response.json()).toMatchObject(answer);
		}
	});

	test("its turns can be searched, and show their failed subagents and stopped replies", async () => {
		const { conversations } = await ann.json("GET", "/api/conversations?q=zurich+delegated");
		expect(conversations).toMatchObject([{ match: { turn: 1 } }]);
		const [listed, , stopped] = (await ann.conversation(conversations[0].id)).turns;
		expect(listed.outcome.troubles).toMatchObject([{ kind: "failed", count: 1 }]);
		expect(stopped.outcome.written).toMatch(/^This is a \*\*simulated\*\* reply/);
	});

	test("its unfinished run resumes without paying again for what had finished, and the queued turn follows", async () => {
		model.release("old");
		const events = await ann.events(released.unfinished);
		expectWholeJournal(events);
		expect(events.at(-1)).toMatchObject({ status: "completed", reply: expect.stringContaining("2 of 2") });
		expect(ofType(events, "request.aborted")).toMatchObject([{ reason: "lost" }]);
		expect(await ann.finished(released.queued)).toMatchObject({ status: "completed" });
		expect(model.requests).toHaveLength(3);
	});

	if (release !== "0.1.0") {
		test("its turns are found as this release searches", async () => {
			expect((await ann.json("GET", "/api/conversations?q=don't")).conversations).toHaveLength(1);
		});

		test("a call that waited for approval still waits, and takes its answer", async () => {
			const { approvals } = await ann.run(released.waiting);
			expect(approvals).toMatchObject([{ name: "files__remove", input: { name: "drafts" } }]);
			const answer = { tool_call_id: approvals[0].tool_call_id, approved: false };
			expect((await ann.api("POST", `/api/runs/${released.waiting}/approvals`, answer)).status).toBe(204);
			expectWholeJournal(await ann.events(released.waiting));
		});
	}

	test("every released route, parameter and field is still there, and no request needs more", async () => {
		const before = promises(JSON.parse(read("openapi.json")));
		const now = promises(await ann.json("GET", "/openapi.json"));
		expect(before.length).toBeGreaterThan(500);
		expect(before.filter((promise) => !now.includes(promise))).toEqual([]);
		// What one of several alternatives requires is no demand on a request that takes another.
		const demands = (list) =>
			list.filter((line) => /requestBody(?!.*anyOf).*required\[\]|\/required = true/.test(line));
		const isReleased = (promise) =>
			before.some((old) => old.startsWith(promise.split(/\/(requestBody|parameters)/)[0]));
		expect(demands(now).filter((promise) => isReleased(promise) && !before.includes(promise))).toEqual([]);
	});
}

import { execFileSync } from "node:child_process";
import { startMcpServer } from "@fanmeter/simulator";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import which from "which";
import { Health } from "../../src/observe/health.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { writerOn, writesThrough } from "../../src/store/writes.js";
import { clientOf } from "../client.js";
import { expectWholeJournal, refusalOf, startModel, until } from "../harness.js";
import { TERMS } from "../seed.js";
import { startServer, temporaryFolder } from "../server.js";

async function readHealth(server) {
	const response = await fetch(`${server.url}/healthz`);
	return { code: response.status, ...(await response.json()) };
}

const logged = ({ output }, words) => output.stderr.split("\n").filter((line) => line.includes(words));

test("a dead MCP server shows in /healthz and once in the log, and so does its return", async () => {
	const tools = { read: { call: () => "" } };
	const wiki = await startMcpServer({ tools });
	const server = await startServer({ config: { mcp_servers: { wiki: { url: wiki.url } } } });
	onTestFinished(server.kill);
	await until(async () =>
		expect(await readHealth(server)).toMatchObject({ status: "ok", mcp_servers: { wiki: "ok" } }),
	);

	await wiki.close();
	const degraded = { code: 200, status: "degraded", mcp_servers: { wiki: "unavailable" } };
	for (const _check of [1, 2]) await until(async () => expect(await readHealth(server)).toMatchObject(degraded));
	await until(() => expect(logged(server, "MCP server is down")).toEqual([expect.stringContaining('"wiki"')]));

	onTestFinished((await startMcpServer({ tools, port: Number(new URL(wiki.url).port) })).close);
	await until(async () => expect(await readHealth(server)).toMatchObject({ status: "ok" }));
	await until(() => expect(logged(server, "MCP server is back")).toHaveLength(1));
});

test.skipIf(!which.sync("prlimit", { nothrow: true }))(
	"a disk that refuses writes shows in /healthz and the log, and a run under way goes on when it takes them again",
	async () => {
		const model = await startModel();
		const server = await startServer({ env: model.env });
		onTestFinished(() => server.kill().then(model.close));
		const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
		const client = clientOf(server);
		const id = await client.send("- a [hold disk]");
		await model.holding("disk");

		limitFiles(1);
		model.release("disk");
		const refusal = await refusalOf(await client.api("POST", "/api/messages", { text: "More" }));
		expect(refusal).toMatchObject({ status: 503, code: "database_unavailable" });
		expect(await readHealth(server)).toMatchObject({ code: 503, database: "unavailable", disk: "failing" });
		await until(() => expect(logged(server, "disk refuses writes")).toHaveLength(1));

		limitFiles("unlimited");
		expect(await client.finished(id)).toMatchObject({ status: "completed", exact: true });
		expectWholeJournal(await client.events(id));
		await until(async () => expect(await readHealth(server)).toMatchObject({ code: 200, disk: "ok" }));
	},
);

test("a full disk is named as such, though it still has room for a small write", async () => {
	const database = await openSqlite(temporaryFolder());
	await sql`pragma max_page_count = 1`.execute(database.db);
	const log = { error: vi.fn() };
	const health = new Health(writerOn(database), { mcpServers: [], checkMcp: async () => ({}) }, log);
	onTestFinished(() => database.close().then(() => health.close()));
	vi.useFakeTimers({ toFake: ["Date"] });
	onTestFinished(() => void vi.useRealTimers());

	const message = { user: "ann", text: "word ".repeat(20_000) };
	await expect(writesThrough(health.watchedWriter).acceptMessage(message, TERMS)).rejects.toThrow("full");
	expect(await health.check()).toMatchObject({ status: "unavailable", disk: "full" });
	expect(log.error.mock.calls).toEqual([[expect.anything(), expect.stringContaining("disk is full")]]);
});

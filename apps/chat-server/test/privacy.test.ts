import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../src/store/sqlite.js";
import { NO_SUMMARY } from "../src/store/tables.js";
import { clientOf } from "./client.js";
import { NESTED_LIST, newSqliteStore, seededPicker } from "./harness.js";
import { TERMS } from "./seed.js";
import { startServer, temporaryFolder } from "./server.js";
import { openStore, textAppend } from "./stores/store.js";

const readFolder = (folder) =>
	readdirSync(folder)
		.map((name) => readFileSync(join(folder, name), "latin1"))
		.join();
const listModes = (folder) => readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);

test("a deleted conversation's text leaves the files at once, and only their owner can read them", async () => {
	const server = await startServer({ env: { FANMETER_SIM_SPEED: "1000" } });
	onTestFinished(server.kill);
	const client = clientOf(server);
	const { conversation_id } = await client.finished(await client.send(NESTED_LIST));
	expect([readFolder(server.data).includes("Lisbon"), listModes(server.data)]).toEqual([true, Array(4).fill(0o600)]);
	await client.api("DELETE", `/api/conversations/${conversation_id}`);
	expect(/lisbon|plan a trip/i.test(readFolder(server.data))).toBe(false);
});

test("no stray copy stays of rows that moved as runs side by side filled their pages", async () => {
	const store = await newSqliteStore();
	const { write, claim } = await openStore(store);
	const pick = seededPicker(7);
	const runs = [];
	for (let index = 0; index < 80; index++) {
		const mark = `zebra${index}x`;
		const message = { user: "ann", text: mark.repeat(1 + pick(200)) };
		const { run_id } = await write.acceptMessage(message, { ...TERMS, maxUnfinishedRuns: 99 });
		runs.push({ mark, run: await claim(run_id, { budget: TERMS.budget }) });
	}
	for (let seq = 1; seq <= 15; seq++) {
		const ending = { ...NO_SUMMARY, status: "completed", finished_at: seq === 15 ? 1 : null };
		const appends = runs.map(({ mark, run }) => ({
			...textAppend(run, seq, mark.repeat(1 + pick(40))),
			summary: { ...ending, reply: JSON.stringify(mark.repeat(pick(90))) },
		}));
		await write.storeAppends(appends);
	}
	const left = [];
	for (const { mark, run } of runs.filter(() => pick(2) === 0)) {
		await write.deleteConversation("ann", run.conversation_id);
		if (readFileSync(join(store.data, "fanmeter.db")).includes(mark)) left.push(mark);
	}
	expect(left).toEqual([]);
});

test("what an earlier release deleted, or left for all to read, is put right on opening", async () => {
	const folder = temporaryFolder();
	copyFileSync(join(import.meta.dirname, "data", "85c9368", "fanmeter.db"), join(folder, "fanmeter.db"));
	const file = new Sqlite(join(folder, "fanmeter.db"));
	file.exec("pragma foreign_keys = on; delete from conversations; pragma wal_checkpoint(truncate)");
	file.close();
	expect(readFolder(folder).includes("Find flights")).toBe(true);
	const database = await openSqlite(folder);
	onTestFinished(database.close);
	expect([readFolder(folder).includes("Find flights"), new Set(listModes(folder))]).toEqual([false, new Set([0o600])]);
});

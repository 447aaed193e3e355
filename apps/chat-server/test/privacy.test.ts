import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "../src/store/sqlite.js";
import { clientOf } from "./client.js";
import { NESTED_LIST } from "./harness.js";
import { startServer, temporaryFolder } from "./server.js";

const readFolder = (folder) =>
	readdirSync(folder)
		.map((name) => readFileSync(join(folder, name), "latin1"))
		.join();
const listModes = (folder) => readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);

test("a deleted conversation's text leaves the files at once, and only their owner can read them", async () => {
	const server = await startServer({ env: { FANMETER_SIM_SPEED: "1000" } });
	onTestFinished(server.kill);
	const client = clientOf(server);
	// Runs side by side share pages, and their rows move as those fill and split.
	const marks = Array.from({ length: 24 }, (_, index) => `zebra${index}x`);
	const texts = marks.map(
		(mark, index) => `${`${mark} `.repeat(1 + index ** 2)}${NESTED_LIST.replaceAll("- ", `- ${mark} `)}`,
	);
	const runs = await Promise.all(texts.map(async (text) => client.finished(await client.send(text))));
	expect(listModes(server.data)).toEqual(Array(4).fill(0o600));
	for (const index of marks.keys()) {
		const at = (index * 7) % marks.length;
		expect(readFolder(server.data).includes(marks[at])).toBe(true);
		await client.api("DELETE", `/api/conversations/${runs[at].conversation_id}`);
		expect([marks[at], readFolder(server.data).includes(marks[at])]).toEqual([marks[at], false]);
	}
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

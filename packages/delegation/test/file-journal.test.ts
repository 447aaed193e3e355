import { appendFile, copyFile, mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openJournal } from "../src/index.js";
import { scriptedModel } from "./support/model.js";
import { finish, listCrashes } from "./support/run.js";
import { storedRun } from "./support/stored-run.js";

async function newPath() {
	const folder = await mkdtemp(join(tmpdir(), "fanmeter-journal-"));
	onTestFinished(() => rm(folder, { recursive: true }));
	return join(folder, "run.jsonl");
}

test("a journal's file is its owner's alone, and half a line at its end does no harm", async () => {
	const path = join(await newPath(), "deeper.jsonl");
	const model = scriptedModel(() => "Done");
	await finish({ model, ...(await openJournal(path)) });
	const whole = await readFile(path, "utf8");
	await appendFile(path, '{"type":"warn');
	expect((await finish({ model, ...(await openJournal(path)) })).reply).toBe("Done");
	expect([model.calls.length, await readFile(path, "utf8"), (await stat(path)).mode & 0o777]).toEqual([
		1,
		whole,
		0o600,
	]);
});

test.each(["notes without an end", "notes\nand more"])(
	"a file that is no journal is left as it is: %j",
	async (text) => {
		const path = await newPath();
		await writeFile(path, text);
		await expect(openJournal(path)).rejects.toThrow("line 1 of");
		expect(await readFile(path, "utf8")).toBe(text);
	},
);

test("a journal that the last release wrote resumes from any event, and pays for no reply twice", async () => {
	const path = await newPath();
	await copyFile(join(import.meta.dirname, "data/85c9368.jsonl"), path);
	const { resumeFrom: events } = await openJournal(path);
	const replies = (list) => list.filter(({ type }) => type === "request.finished").length;
	for (const resumeFrom of listCrashes({ events })) {
		const run = await finish({ ...storedRun(), resumeFrom });
		expect([run.status, run.reply]).toEqual(["completed", "All read"]);
		expect(replies(run.events)).toBeLessThanOrEqual(replies(events));
	}
});

import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { folderOf, prompt } from "@fanmeter/samples/transcripts";
import { removeFromExport } from "@fanmeter/stream-parser/export";
import { expect, onTestFinished, test, vi } from "vitest";
import { meterFiles } from "../../src/node.js";
import { billOf, copyCapture, exported, exportTo, newFolder } from "./support.js";

const listTranscripts = (folder) => readdirSync(folder).filter((name) => name.endsWith(".jsonl"));

function deleteSession(folder, transcript) {
	for (const name of [transcript, transcript.replace(".jsonl", "")])
		rmSync(join(folder, name), { recursive: true, force: true });
}

/** Leaves the first half of the main transcript, and returns a function that lets it grow again. */
function rewind(folder) {
	const path = join(folder, listTranscripts(folder)[0]);
	const lines = readFileSync(path, "utf8").split(/(?<=\n)/);
	const end = lines.findLastIndex((line) => line.includes('"type":"assistant"'));
	writeFileSync(path, lines.slice(0, end - 1).join(""));
	return () => writeFileSync(path, lines.join(""));
}

test("exporting again updates a session that grew, and keeps one that is gone", async () => {
	const [growing, gone] = [copyCapture("2.1.358/inline"), copyCapture("2.1.358/fanout")];
	const [whole, grow] = [await billOf([growing, gone]), rewind(growing)];
	const out = await exported([growing, gone]);
	expect(await billOf([out])).not.toEqual(whole);
	grow();

	expect(await billOf([out, growing])).toEqual(whole);
	expect(await exportTo(out, [growing])).toMatchObject({ added: 0, updated: 1, total: 2 });
	expect(await exportTo(out, [growing])).toMatchObject({ added: 0, updated: 0, total: 2 });
	expect(await billOf([out])).toEqual(whole);
	rewind(growing);
	await exportTo(out, [growing]);
	expect(await billOf([out])).toEqual(whole);
});

test.each(["2.1.358", "2.1.229"])(
	"a session of %s that grew keeps the subagents whose files were deleted",
	async (version) => {
		const folder = copyCapture(`${version}/fanout`);
		const [whole, grow] = [await billOf([folder]), rewind(folder)];
		const out = await exported([folder]);
		grow();
		rmSync(join(folder, listTranscripts(folder)[0].replace(".jsonl", "")), { recursive: true });

		expect(await billOf([out, folder])).toEqual(whole);
		await exportTo(out, [folder]);
		expect(await billOf([out])).toEqual(whole);
	},
);

test.each(["2.1.358", "2.1.229", "2.0.76"].flatMap((version) => [0, 1].map((deleted) => ({ version, deleted }))))(
	"a fork and its original of $version count once, with session $deleted deleted",
	async ({ version, deleted }) => {
		const folder = copyCapture(`${version}/forked`);
		const { totals } = await billOf([folder]);
		const out = await exported([folder]);
		deleteSession(folder, listTranscripts(folder).filter((name) => !name.startsWith("agent-"))[deleted]);

		expect((await billOf([out, folder])).totals).toEqual(totals);
		expect((await billOf([await exported([folder]), out])).totals).toEqual(totals);
		await exportTo(out, [folder]);
		expect((await billOf([out])).totals).toEqual(totals);
	},
);

test("writers that run at once lose nothing", async () => {
	const folders = ["inline", "fanout", "nested", "mixed"].map((name) => copyCapture(`2.1.358/${name}`));
	const out = join(newFolder(), "export.jsonl");
	await Promise.all(folders.map((folder) => exportTo(out, [folder])));

	expect(await billOf([out])).toEqual(await billOf(folders));
});

test("a full disk leaves the export as it was", async () => {
	const out = await exported([copyCapture("2.1.358/inline")]);
	const [before, handle] = [readFileSync(out), await open(out)];
	const writing = vi.spyOn(Object.getPrototypeOf(handle), "appendFile").mockRejectedValue(new Error("ENOSPC"));
	onTestFinished(() => writing.mockRestore());
	await handle.close();

	await expect(exportTo(out, [copyCapture("2.1.358/fanout")])).rejects.toThrow(/is as it was: ENOSPC/);
	expect([readdirSync(dirname(out)), readFileSync(out)]).toEqual([["export.jsonl"], before]);
});

test("the lock and the draft of a killed writer are cleared away", async () => {
	const folders = ["inline", "fanout"].map((name) => copyCapture(`2.1.358/${name}`));
	const out = await exported([folders[0]]);
	writeFileSync(`${out}.${crypto.randomUUID()}.draft`, readFileSync(out).subarray(0, 200));
	mkdirSync(`${out}.lock`);
	utimesSync(`${out}.lock`, 1, 1);
	expect((await meterFiles([dirname(out)])).warnings).toEqual([]);
	await exportTo(out, [folders[1]]);

	expect(readdirSync(dirname(out))).toEqual(["export.jsonl"]);
	expect(await billOf([out])).toEqual(await billOf(folders));
});

test.each([
	{
		damage: "a changed byte",
		change: (text) => text.replace(/("data":".{200})(.)/, (_, start, one) => start + (one === "A" ? "B" : "A")),
	},
	{ damage: "a cut line", change: (text) => text.replace(/("data":".{200}).*/, "$1") },
])("$damage costs one session, with a warning, until it is exported again", async ({ change }) => {
	const folders = ["inline", "fanout"].map((name) => copyCapture(`2.1.358/${name}`));
	const out = await exported(folders);
	writeFileSync(out, change(readFileSync(out, "utf8")));
	const damaged = await meterFiles([out]);
	expect(damaged).toMatchObject({
		sessions: 1,
		warnings: [{ message: expect.stringContaining("export.jsonl:2 is damaged") }],
	});
	await exportTo(out, folders);

	expect(await meterFiles([out])).toMatchObject({ sessions: 2, warnings: [] });
});

test("exports that were saved on Windows, joined or renamed read the same", async () => {
	const folders = ["inline", "fanout"].map((name) => copyCapture(`2.1.358/${name}`));
	const team = newFolder();
	for (const folder of folders) {
		const text = readFileSync(await exported([folder]), "utf8");
		appendFileSync(join(team, "all.txt"), `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`);
	}

	expect(await billOf([team])).toEqual(await billOf(folders));
	expect((await meterFiles([team])).warnings).toEqual([]);
});

test("a newer version's export, and a file that is none, are refused and left alone", async () => {
	const folder = copyCapture("2.1.358/inline");
	const [newer, transcript] = [await exported([folder]), join(folder, listTranscripts(folder)[0])];
	writeFileSync(newer, readFileSync(newer, "utf8").replace('"fanmeter_export":1', '"fanmeter_export":2'));
	const before = [newer, transcript].map((path) => readFileSync(path));

	await expect(meterFiles([newer])).rejects.toThrow(/version 2.*Upgrade fanmeter/);
	await expect(exportTo(newer, [folder])).rejects.toThrow(/version 2.*Upgrade fanmeter/);
	await expect(exportTo(transcript, [folder])).rejects.toThrow(/is no export/);
	expect([newer, transcript].map((path) => readFileSync(path))).toEqual(before);
});

test("the index changes no answer, and forgets a session that was removed", async () => {
	const [growing, other] = [copyCapture("2.1.358/inline"), copyCapture("2.1.358/fanout")];
	const [cache, grow] = [{ folder: newFolder(), version: "1" }, rewind(growing)];
	const out = await exported([growing, other], { detail: "names" });
	const id = listTranscripts(other)[0].replace(".jsonl", "");
	const isIndexed = () => readdirSync(cache.folder).some((name) => readFileSync(join(cache.folder, name)).includes(id));
	await billOf([out], { cache });
	grow();
	await exportTo(out, [growing], { detail: "names", cache });

	expect(await billOf([out], { cache })).toEqual(await billOf([growing, other]));
	expect(isIndexed()).toBe(true);
	await removeFromExport(out, [[id]]);
	expect(await billOf([out], { cache })).toEqual(await billOf([growing]));
	expect(isIndexed()).toBe(false);
});

test("a session or a project can be removed", async () => {
	const folders = ["inline", "fanout", "mixed"].map((name) => copyCapture(`2.1.358/${name}`));
	const out = await exported(folders, { detail: "names" });
	await removeFromExport(out, [[listTranscripts(folders[0])[0].slice(0, 8)]]);

	expect(await billOf([out])).toEqual(await billOf(folders.slice(1)));
	await expect(removeFromExport(out, [["elsewhere"]])).rejects.toThrow(/nothing was removed/);
	expect(await removeFromExport(out, [["project"]])).toMatchObject({ removed: 2, total: 0 });
});

test("a session that was opened and left is counted by neither the meter nor the export", async () => {
	const inputs = [copyCapture("2.1.358/fanout"), folderOf({ "left.jsonl": [prompt("Never mind")] })];
	const outcome = await exportTo(join(newFolder(), "export.jsonl"), inputs);
	expect([outcome.total, (await meterFiles(inputs)).sessions]).toEqual([1, 1]);
});

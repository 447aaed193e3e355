import { cpSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { readRuns } from "@fanmeter/stream-parser/node";
import { expect, test } from "vitest";
import { adviseFiles, meterFiles, traceFiles } from "../src/node.js";
import { exported, listScenarios, newFolder } from "./export/support.js";
import { saveAsEvents } from "./histories.js";

const listTranscripts = (folder) =>
	readdirSync(folder, { recursive: true }).filter((name) => /(\.jsonl|session-.*\.json)$/.test(name));

const histories = [
	...listScenarios("captures").map((name) => `${name}/projects`),
	...["codex", "gemini"].flatMap((client) => listScenarios(`clients/${client}`).map((name) => `${name}/data`)),
].filter((name) => /fanout|nested|forked/.test(name) && listTranscripts(join(DATA, name)).length > 1);

function copyWithout(name, gone) {
	const folder = newFolder();
	cpSync(join(DATA, name), folder, { recursive: true });
	rmSync(join(folder, gone));
	return folder;
}

test.each(histories)("%s: whichever file is gone, every command has the same bill", async (name) => {
	for (const gone of listTranscripts(join(DATA, name))) {
		const folder = copyWithout(name, gone);
		const usd = (await meterFiles([folder])).totals.cost_usd;
		const bills = [
			(await traceFiles([folder])).total,
			(await adviseFiles([folder])).totals,
			(await meterFiles([await exported([folder])])).totals,
		];
		expect({ gone, usd: bills.map(({ cost_usd }) => cost_usd) }).toEqual({
			gone,
			usd: Array(3).fill(expect.closeTo(usd, 9)),
		});
	}
});

async function expectBill(inputs, usd) {
	const bills = [(await meterFiles(inputs)).totals, (await traceFiles(inputs)).total];
	expect(bills.map(({ cost_usd }) => cost_usd)).toEqual(Array(2).fill(expect.closeTo(usd, 9)));
}

test.each(histories)("%s: whichever file is gone, events of the rest count once beside it", async (name) => {
	for (const gone of listTranscripts(join(DATA, name))) {
		const folder = copyWithout(name, gone);
		await expectBill([folder, await saveAsEvents([folder])], (await meterFiles([folder])).totals.cost_usd);
	}
});

test.each(histories.filter((name) => !name.includes("forked")))(
	"%s: saved events stand in for a main transcript whose subagents' files are left",
	async (name) => {
		const whole = join(DATA, name);
		const { files } = await readRuns([whole]);
		const main = files.find(({ subagent }) => !subagent).path;
		const inputs = [copyWithout(name, relative(realpathSync(whole), main)), await saveAsEvents([whole])];
		await expectBill(inputs, (await meterFiles([whole])).totals.cost_usd);
	},
);

import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { expect, test } from "vitest";
import { adviseFiles, meterFiles, traceFiles } from "../src/node.js";
import { exported, listScenarios, newFolder } from "./export/support.js";

const listTranscripts = (folder) =>
	readdirSync(folder, { recursive: true }).filter((name) => /(\.jsonl|session-.*\.json)$/.test(name));

const histories = [
	...listScenarios("captures").map((name) => `${name}/projects`),
	...["codex", "gemini"].flatMap((client) => listScenarios(`clients/${client}`).map((name) => `${name}/data`)),
].filter((name) => /fanout|nested|forked/.test(name) && listTranscripts(join(DATA, name)).length > 1);

test.each(histories)("%s: whichever file is gone, every command has the same bill", async (name) => {
	for (const gone of listTranscripts(join(DATA, name))) {
		const folder = newFolder();
		cpSync(join(DATA, name), folder, { recursive: true });
		rmSync(join(folder, gone));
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

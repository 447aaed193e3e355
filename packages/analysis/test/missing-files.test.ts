import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bucketOf } from "@fanmeter/metering";
import { DATA } from "@fanmeter/samples/captures";
import { describe, expect, test } from "vitest";
import { adviseFiles, meterFiles, traceFiles } from "../src/node.js";
import { exported, listScenarios, newFolder } from "./export/support.js";
import { rounded, saveAsEvents, saveAsSpans } from "./histories.js";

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
		const { totals } = await meterFiles([folder]);
		const bills = [
			bucketOf((await traceFiles([folder])).total),
			(await adviseFiles([folder])).totals,
			(await meterFiles([await exported([folder])])).totals,
		];
		const near = { cost_usd: expect.closeTo(totals.cost_usd, 9), missing_usd: expect.closeTo(totals.missing_usd, 9) };
		expect(bills, gone).toEqual(Array(3).fill({ ...totals, ...near }));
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

/** Warm-ups and other models, placeholder counts, forks, a forked agent, and two other clients' layouts. */
const VARIED = [
	...["2.0.76/mixed", "2.1.229/nested", "2.1.229/forked", "2.1.358/forked", "2.1.358/fork-agent"].map(
		(name) => `captures/${name}/projects`,
	),
	...["codex/0.169.0/nested", "gemini/0.72.0/fanout"].map((name) => `clients/${name}/data`),
];
const SAVERS = { events: saveAsEvents, spans: saveAsSpans, "an export": exported };

async function figuresOf(inputs) {
	const { totals, subagents, sessions } = await meterFiles(inputs);
	const usd = [totals.cost_usd, (await traceFiles(inputs)).total.cost_usd];
	return rounded({ usd, requests: totals.messages, short: totals.lower_bound, agents: subagents.agents, sessions });
}

describe.each(Object.keys(SAVERS))("saved as %s", (form) => {
	const save = SAVERS[form];

	test.each(VARIED)("%s makes up for whichever file is gone", async (name) => {
		const whole = join(DATA, name);
		const [saved, want] = [await save([whole]), await figuresOf([whole])];
		for (const gone of listTranscripts(whole))
			expect({ gone, ...(await figuresOf([copyWithout(name, gone), saved])) }).toEqual({ gone, ...want });
	});

	test("a session counts once and whole, beside what was saved of it after a file was gone", async () => {
		const name = "captures/2.1.229/fanout/projects";
		const gone = listTranscripts(join(DATA, name)).find((path) => path.includes("agent-"));
		const [early, late] = [await saveAsEvents([join(DATA, name)]), await save([copyWithout(name, gone)])];
		const want = await figuresOf([early]);

		expect(await figuresOf([early, late])).toEqual(want);
		expect(await figuresOf([await saveAsEvents([late, early])])).toEqual(want);
	});

	test("an export counts once beside it", async () => {
		const whole = join(DATA, "captures/2.1.358/nested/projects");
		const [saved, want] = [await save([whole]), await figuresOf([whole])];

		expect(await figuresOf([await exported([whole]), saved])).toEqual(want);
		expect(await figuresOf([whole, saved, await exported([saved], { user: "ann" })])).toEqual(want);
	});
});

test.each([
	{ scenario: "captures/2.0.76/fanout", stored: "projects" },
	{ scenario: "captures/2.1.229/nested", stored: "projects" },
	{ scenario: "clients/codex/0.169.0/compacted", stored: "data" },
	{ scenario: "clients/gemini/0.72.0/fanout", stored: "data" },
])("the saved events of the stream of $scenario count as the stream does", async ({ scenario, stored }) => {
	const [name, stream] = [`${scenario}/${stored}`, join(DATA, scenario, "stream.jsonl")];
	const saved = await saveAsEvents([stream]);
	for (const gone of listTranscripts(join(DATA, name))) {
		const folder = copyWithout(name, gone);
		expect({ gone, ...(await figuresOf([folder, saved])) }).toEqual({ gone, ...(await figuresOf([folder, stream])) });
	}
});

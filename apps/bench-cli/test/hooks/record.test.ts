import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { capture, json, rowsOf } from "../history/data.js";

const record = (log, transcript_path) =>
	fanmeter(["record", "--log", log], { input: JSON.stringify({ transcript_path }) });

function transcriptsOf(name) {
	const folder = join(capture(name).projects, "-demo-project");
	return readdirSync(folder)
		.filter((file) => /^[\da-f-]+\.jsonl$/.test(file))
		.map((file) => join(folder, file));
}

test.each(["2.1.358/forked", "2.0.76/forked"])(
	"%s: hooks that fire at once log a fork and its original, each once",
	async (name) => {
		const log = join(tempDir(), "cost-metering.jsonl");
		const transcripts = transcriptsOf(name);
		await Promise.all([...transcripts, ...transcripts].map((transcript) => record(log, transcript)));
		expect(rowsOf(log)).toHaveLength(4);
		const { totals } = await json(["meter", capture(name).projects]);
		const expected = { ...totals, cost_usd: expect.closeTo(totals.cost_usd, 9) };
		expect((await json(["meter", log])).totals).toEqual(expected);
		expect((await json(["meter", log, capture(name).projects])).totals).toEqual(expected);
	},
);

test("a row stands in for a deleted transcript whose subagents' files are left", async () => {
	const log = join(tempDir(), "cost-metering.jsonl");
	const [path] = transcriptsOf("2.1.358/fanout");
	await record(log, path);
	const { total } = rowsOf(log)[0];
	const { totals } = await json(["meter", log, path.replace(/\.jsonl$/, "")]);
	expect(totals).toEqual({ ...total, cost_usd: expect.closeTo(total.cost_usd, 9) });
});

const [transcript] = transcriptsOf("2.1.358/inline");

test.each([
	{ fault: "input that is no JSON", args: ["--log", "log"], input: "{", exitCode: 0 },
	{ fault: "a missing transcript", args: ["--log", "log"], input: '{"transcript_path":"none"}', exitCode: 0 },
	{
		fault: "a log that cannot be written",
		args: ["--log", "."],
		input: JSON.stringify({ transcript_path: transcript }),
		exitCode: 1,
	},
	{ fault: "no --log", args: [], input: "", exitCode: 1 },
])("$fault is reported, and never as exit 2", async ({ args, input, exitCode }) => {
	expect(await fanmeter(["record", ...args], { input })).toMatchObject({
		exitCode,
		stdout: "",
		stderr: expect.stringMatching(/Nothing was recorded|required/),
	});
});

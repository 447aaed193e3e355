import { cpSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { capture, folderOf, json, reply, rowsOf, usage } from "../history/data.js";

const record = (log, transcript_path) =>
	fanmeter(["record", "--log", log], { input: JSON.stringify({ transcript_path }) });

/** Dollars are summed in the order that the rows were written. */
function near(totals) {
	return {
		...totals,
		cost_usd: expect.closeTo(totals.cost_usd, 9),
		missing_usd: expect.closeTo(totals.missing_usd, 9),
	};
}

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
		const expected = near(totals);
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
	expect(totals).toEqual(near(total));
});

test.each([
	{ name: "2.1.358/forked", original: "52fa3df3" },
	{ name: "2.1.229/forked", original: "4d81a0cb" },
])("$name: a fork counts once after its original is deleted", async ({ name, original }) => {
	const [log, projects] = [join(tempDir(), "cost-metering.jsonl"), tempDir()];
	cpSync(capture(name).projects, projects, { recursive: true });
	const paths = transcriptsOf(name).map((path) => join(projects, "-demo-project", basename(path)));
	const [first, fork] = paths.sort((a, b) => b.includes(original) - a.includes(original));
	const { totals } = await json(["meter", projects]);
	await record(log, first);
	for (const path of [first, first.replace(/\.jsonl$/, "")]) rmSync(path, { recursive: true });
	await record(log, fork);
	for (const inputs of [[log], [log, projects]]) {
		const logged = (await json(["meter", ...inputs])).totals;
		expect([logged.messages, logged.cost_usd]).toEqual([totals.messages, expect.closeTo(totals.cost_usd, 9)]);
	}
});

test("a row is priced later as its transcript is, whatever its requests' speed, region and length", async () => {
	const searches = { server_tool_use: { web_search_requests: 2 } };
	const counts = [{}, { speed: "fast" }, { inference_geo: "us" }, { input_tokens: 250_000 }, searches];
	const replies = ["own", "claude-opus-6", "claude-opus-4-6"].flatMap((model) =>
		counts.map((more, index) => reply(`msg_${model}_${index}`, usage(1000, 100, more), { model })),
	);
	const price = {
		input: 1,
		output: 3,
		web_searches: 5,
		fast_multiplier: 4,
		long_context: { above: 200_000, input: 7, output: 9 },
	};
	const own = JSON.stringify({ own: price, "claude-opus-6": price, "claude-opus-4-6": price });
	const folder = folderOf({ "s.jsonl": replies, "prices.json": own });
	const [log, transcript] = [join(folder, "log.jsonl"), join(folder, "s.jsonl")];
	await record(log, transcript);
	for (const flags of [[], ["--prices", join(folder, "prices.json")]]) {
		const [logged, direct] = await Promise.all([log, transcript].map((path) => json(["meter", path, ...flags])));
		expect(logged.totals).toEqual(near(direct.totals));
		expect(logged.warnings).toEqual(direct.warnings);
	}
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

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { expect, test } from "vitest";
import { meterFiles, traceFiles } from "../../src/node.js";
import { saveAsSpans } from "../histories.js";
import { copyCapture, newFolder, settled } from "./support.js";

function save(text) {
	const path = join(newFolder(), "traces.json");
	writeFileSync(path, text);
	return path;
}

const bodyOf = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

function span(spanId, parentSpanId, attributes) {
	const encode = ([key, value]) => ({
		key,
		value: typeof value === "string" ? { stringValue: value } : { intValue: `${value}` },
	});
	const times = { startTimeUnixNano: "1790000000000000000", endTimeUnixNano: "1790000001000000000" };
	return { traceId: "t", spanId, parentSpanId, ...times, attributes: Object.entries(attributes).map(encode) };
}

const chat = (more) => ({ "gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-5.4", ...more });
const used = { "gen_ai.usage.input_tokens": 1000, "gen_ai.usage.output_tokens": 10 };

// Both files are what OpenTelemetry's own serialiser made of one application's spans, on the simulator.
test.each(["ai-sdk-7.json", "ai-sdk-6.json"])(
	"%s gives the simulator's bill, with subagents under their calls",
	async (name) => {
		const path = join(DATA, "otlp", name);
		const [meter, { agents }] = [await meterFiles([path]), await traceFiles([path])];

		expect(meter).toMatchObject({ simulated: true, warnings: [], by_agent_type: { researcher: { messages: 4 } } });
		expect(meter.totals).toMatchObject({
			messages: 6,
			input_tokens: 168,
			cache_creation_input_tokens: 6607,
			cache_read_input_tokens: 13_213,
			output_tokens: 37,
		});
		expect(agents.map(({ depth, tool_calls }) => [depth, tool_calls])).toEqual([
			[0, 2],
			[1, 1],
			[1, 1],
		]);
	},
);

test("a trace that is spread over lines and files, with repeats, counts once", async () => {
	const path = join(DATA, "otlp/ai-sdk-7.json");
	const spans = JSON.parse(readFileSync(path, "utf8")).resourceSpans[0].scopeSpans[0].spans;
	const lines = spans.slice(0, 12).map((one) => JSON.stringify(bodyOf([one])));
	const files = [save(lines.join("\r\n")), save(`\ufeff${JSON.stringify(bodyOf(spans.slice(8)), null, 2)}`)];

	expect(await meterFiles(files)).toEqual(await meterFiles([path]));
});

test.each([
	"captures/2.1.358/fanout/projects",
	"captures/2.1.358/nested/projects",
	"captures/2.1.229/fanout/stream.jsonl",
	"captures/2.0.76/mixed/stream.jsonl",
	// Their clients leave a request unstored, so the bill is a lower bound.
	"clients/gemini/0.72.0/fanout/data",
	"clients/opencode/1.19.5/nested/data",
])("our own spans of %s give the same bill, and add nothing to it", async (name) => {
	const history = join(DATA, name);
	const path = await saveAsSpans([history]);
	const totalsOf = async (inputs) => settled((await meterFiles(inputs)).totals);

	expect(await totalsOf([path])).toEqual(await totalsOf([history]));
	expect(await totalsOf([path, history])).toEqual(await totalsOf([history]));
});

test("spans that name no agent are joined with their session's leftover files by their requests", async () => {
	const folder = copyCapture("2.1.358/fanout");
	const want = (await meterFiles([folder])).totals.cost_usd;
	const text = readFileSync(await saveAsSpans([folder]), "utf8").replaceAll("gen_ai.agent.id", "unread");
	for (const name of readdirSync(folder)) if (name.endsWith(".jsonl")) rmSync(join(folder, name));

	expect((await meterFiles([folder, save(text)])).totals.cost_usd).toBeCloseTo(want, 9);
});

test.each([
	{
		rule: "a model call needs no agent",
		spans: [span("a", "gone", chat(used))],
		want: { messages: 1, input_tokens: 1000 },
	},
	{
		rule: "a call that two libraries both trace counts once",
		spans: [span("a", "", chat(used)), span("b", "a", chat(used)), span("c", "b", {})],
		want: { messages: 1 },
	},
	{
		rule: "a call made by a tool within a call counts beside it",
		spans: [
			span("a", "", chat(used)),
			span("b", "a", { "gen_ai.operation.name": "execute_tool" }),
			span("c", "b", chat(used)),
		],
		want: { messages: 2 },
	},
	{
		rule: "an input that leaves out the cache is taken as it is",
		spans: [span("a", "", chat({ ...used, "gen_ai.usage.cache_read.input_tokens": 5000 }))],
		want: { input_tokens: 1000, cache_read_input_tokens: 5000 },
	},
	{
		rule: "a call without usage makes a lower bound",
		spans: [span("a", "", chat(used)), span("b", "", chat({}))],
		want: { messages: 1, lower_bound: true },
	},
])("$rule", async ({ spans, want }) => {
	expect((await meterFiles([save(JSON.stringify(bodyOf(spans)))])).totals).toMatchObject(want);
});

test("spans of something else, and a cut file, are named", async () => {
	const text = JSON.stringify(bodyOf([span("a", "", { "http.route": "/" })]));

	expect((await meterFiles([save(text)])).warnings[0].message).toMatch(/GenAI conventions/);
	await expect(meterFiles([save(text.slice(0, 80))])).rejects.toThrow(/not whole JSON/);
});

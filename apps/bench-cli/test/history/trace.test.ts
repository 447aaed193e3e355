import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { traceFiles } from "@fanmeter/analysis/node";
import { foldEvents } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import { parseStream } from "@fanmeter/stream-parser";
import { expect, test } from "vitest";
import { liveFrame } from "../../src/history/trace/live.js";
import { readerFor } from "../../src/history/trace/live-events.js";
import { fanmeter } from "../cli.js";
import { capture, folderOf, json, prompt, reply, usage } from "./data.js";

test.each([
	{ name: "2.1.358/fanout", answer: "The parent did not touch report-*.txt." },
	{ name: "2.1.358/contaminated", answer: "The parent touched report-*.txt itself, in 1 call." },
])("$name: $answer", async ({ name, answer }) => {
	expect((await fanmeter(["trace", ...capture(name).streams, "--touching", "report-*.txt"])).stdout).toContain(answer);
});

const [stream] = capture("2.1.358/nested").streams;
const lines = readFileSync(stream, "utf8").split(/(?<=\n)/);

test("a pipe is shown while it is still open, and ends in the same trace as its file", async () => {
	const child = fanmeter(["trace", "-", "--format", "json"]);
	child.stdin.write(lines.slice(0, 4).join(""));
	expect(String(await once(child.stderr, "data"))).toMatch(/^started \w+ \(general-purpose\)/);
	child.stdin.end(lines.slice(4).join(""));
	expect(JSON.parse((await child).stdout)).toEqual(await json(["trace", stream]));
});

test("our own events are followed live too, from chunks cut anywhere", () => {
	const events = parseStream(lines.join(""));
	const bytes = Buffer.from(`\uFEFF${events.map((event) => `${JSON.stringify(event)}\r\nrubbish\n`).join("")}`);
	const read = readerFor(bytes);
	const starts = Array.from({ length: Math.ceil(bytes.length / 97) }, (_, index) => index * 97);
	expect(starts.flatMap((start) => read(bytes.subarray(start, start + 97)))).toEqual(events);
});

test("the live tree fits its terminal", () => {
	const tree = foldEvents(parseStream(lines.join("")).slice(0, 22));
	const frame = liveFrame(tree, createPricer(), tree.started_at + 2000, 50, 24).split("\n");
	expect(frame.slice(0, 2)).toEqual([
		expect.stringMatching(/^main \[Agent, 2.00 s, 2 calls/),
		expect.stringMatching(/^├ general-purpose \[/),
	]);
	expect(Math.max(...frame.map(({ length }) => length))).toBeLessThan(50);
	expect(liveFrame(tree, createPricer(), 0, 50, 6).split("\n")).toHaveLength(3);
});

test.each(["2.1.358/nested", "2.0.76/forked"])(
	"%s: --json is the library's trace, laid out as any other JSON",
	async (name) => {
		const { projects } = capture(name);
		const { stdout } = await fanmeter(["trace", projects, "--json", "--touching", "*.txt"]);
		const trace = await traceFiles([projects], { touching: "*.txt" });
		const { tool_calls, runs, agents, requests, critical_path, ...rest } = trace;
		expect(stdout).toBe(JSON.stringify({ tool_calls, runs, agents, requests, critical_path, ...rest }, null, 2));
	},
);

test("--format events gives a file that meters as its source does", async () => {
	const { projects } = capture("2.1.358/mixed");
	const input = (await fanmeter(["trace", projects, "--format", "events"])).stdout;
	expect((await json(["meter", "-"], { input })).totals.cost_usd).toBeCloseTo(0.193962895, 9);
});

test("--format csv keeps the released order of its token classes", async () => {
	expect((await fanmeter(["trace", stream, "--format", "csv"])).stdout).toContain(
		",input_tokens,cache_write_5m_tokens,cache_write_1h_tokens,cache_read_tokens,output_tokens,",
	);
});

test("--format otlp has a span for each agent, and their prompts only with --detail", async () => {
	const otlp = async (...flags) => (await fanmeter(["trace", stream, "--format", "otlp", ...flags])).stdout;
	const text = await otlp();
	const { spans } = JSON.parse(text).resourceSpans[0].scopeSpans[0];
	expect(spans.filter(({ name }) => name.startsWith("invoke_agent"))).toHaveLength(
		(await json(["trace", stream])).agents.length,
	);
	expect([text, await otlp("--detail")].map((body) => body.includes("[who:"))).toEqual([false, true]);
});

const session = (sessionId) => [
	prompt(`Work on ${sessionId}`, { sessionId }),
	reply(`msg_${sessionId}`, usage(1, 1), { sessionId }),
];
const history = folderOf({ "projects/p/ab12.jsonl": session("ab12"), "projects/q/ab34.jsonl": session("ab34") });
const env = { CLAUDE_CONFIG_DIR: history };

test("a session is found by the start of its id, in the history or in the paths given", async () => {
	expect((await json(["trace", "ab1"], { env })).runs).toMatchObject([{ session_id: "ab12" }]);
	expect((await json(["trace", "ab", join(history, "projects/q")])).runs).toMatchObject([{ session_id: "ab34" }]);
});

test.each([
	{ id: "ab", error: /ab12.*ab34/ },
	{ id: "zz", error: /zz/ },
])("the id $id is refused", async ({ id, error }) => {
	expect(await fanmeter(["trace", id], { env })).toMatchObject({
		exitCode: 2,
		stdout: "",
		stderr: expect.stringMatching(error),
	});
});

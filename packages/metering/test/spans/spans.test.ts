import { readFileSync } from "node:fs";
import { foldEvents, promptTokens } from "@fanmeter/events";
import { CAPTURES } from "@fanmeter/samples/captures";
import { parseStream } from "@fanmeter/stream-parser";
import { expect, test } from "vitest";
import { createPricer, priceRun } from "../../src/index.js";
import { listSpans, toOtlp } from "../../src/spans.js";

const pricer = createPricer();
const fold = ({ streams }) => foldEvents(parseStream(streams.map((file) => readFileSync(file, "utf8")).join("")));
const fanOut = CAPTURES.map(fold).find(({ agents }) => agents.length > 2);

test.each(CAPTURES)("$name: spans form one tree, whose tokens and dollars are the run's bill", (capture) => {
	const tree = fold(capture);
	const spans = listSpans(tree, pricer);
	const seen = new Set([null]);
	for (const { id, parentId, startMs, endMs } of spans) {
		expect([seen.has(id), seen.has(parentId), endMs >= startMs]).toEqual([false, true, true]);
		seen.add(id);
	}
	const sum = (key) => spans.reduce((total, { attributes }) => total + (attributes[key] ?? 0), 0);
	const { usage, cost_usd } = priceRun(tree, pricer).total;
	expect(spans.filter(({ parentId }) => parentId === null)).toHaveLength(1);
	expect(sum("gen_ai.usage.input_tokens")).toBe(promptTokens(usage));
	expect(sum("gen_ai.usage.output_tokens")).toBe(usage.output_tokens);
	expect(sum("fanmeter.cost_usd")).toBeCloseTo(cost_usd, 9);
	expect(spans[0].attributes["fanmeter.subtree_cost_usd"]).toBeCloseTo(cost_usd, 9);
});

test("a subagent's goal is exported only on request", () => {
	const goal = fanOut.agents[1].goal.split(/["\n\\]/)[0];
	expect(JSON.stringify(listSpans(fanOut, pricer))).not.toContain(goal);
	expect(JSON.stringify(listSpans(fanOut, pricer, { content: true }))).toContain(goal);
});

test("OTLP has hexadecimal ids that link up, and integers as strings", () => {
	const [root, ...rest] = toOtlp(listSpans(fanOut, pricer)).resourceSpans[0].scopeSpans[0].spans;
	const ids = [root, ...rest].map(({ spanId }) => spanId);
	expect(root.traceId).toMatch(/^[\da-f]{32}$/);
	expect(root).not.toHaveProperty("parentSpanId");
	for (const span of rest) {
		expect(span).toMatchObject({ traceId: root.traceId, spanId: expect.stringMatching(/^[\da-f]{16}$/) });
		expect(ids).toContain(span.parentSpanId);
	}
	const tokens = rest[0].attributes.find(({ key }) => key === "gen_ai.usage.input_tokens");
	expect(tokens.value).toEqual({ intValue: expect.stringMatching(/^\d+$/) });
});

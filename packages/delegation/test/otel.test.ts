import { context, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { expect, test } from "vitest";
import { withSpans } from "../src/otel.js";
import { fanOut, httpError, PRICES, rootThen } from "./support/model.js";
import { start, tool } from "./support/run.js";

async function traced(options) {
	const exporter = new InMemorySpanExporter();
	const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test");
	const request = tracer.startSpan("POST /chat");
	const model = rootThen(fanOut(2, { context: "private context" }), ({ goal, turn }) => {
		if (goal === "task 1") throw httpError(400);
		return turn === 1 ? { calls: [["look", { for: "private input" }]] } : "private answer";
	});
	const parent = trace.setSpan(context.active(), request);
	const tools = { look: tool(() => "private result") };
	const run = withSpans(start({ model, tools }), { tracer, parent, prices: PRICES, ...options });
	return { run, result: await run.result, spans: exporter.getFinishedSpans(), request };
}

test("the SDK gets the run's tree under the caller's span, with its bill and its failure", async () => {
	const { run, result, spans, request } = await traced();
	const byId = new Map([request, ...spans].map((span) => [span.spanContext().spanId, span]));
	const path = (span) => (span ? [...path(byId.get(span.parentSpanContext?.spanId)), span.name] : []);
	expect(path(spans.find(({ name }) => name === "execute_tool look"))).toEqual([
		"POST /chat",
		"invoke_agent main",
		"execute_tool delegate_task",
		"invoke_agent general",
		"execute_tool look",
	]);
	const chats = spans.filter(({ kind }) => kind === SpanKind.CLIENT);
	const sum = (key) => chats.reduce((total, { attributes }) => total + (attributes[key] ?? 0), 0);
	expect(sum("gen_ai.usage.output_tokens")).toBe(result.usage.output_tokens);
	expect(sum("fanmeter.cost_usd")).toBeCloseTo(result.costUsd, 9);
	const failed = spans.filter(({ status }) => status.code === SpanStatusCode.ERROR);
	expect(failed.map(({ name }) => name)).toEqual(["invoke_agent general", "chat scripted"]);
	expect((await run[Symbol.asyncIterator]().next()).value.type).toBe("run.started");
});

test("spans hold text only on request", async () => {
	const text = ({ spans }) => JSON.stringify(spans.map(({ name, attributes, status }) => [name, attributes, status]));
	expect(text(await traced())).not.toMatch(/private|task \d|refused/);
	expect(new Set(text(await traced({ content: true })).match(/private \w+/g)).size).toBe(4);
});

test("a tracer that throws does not cost the result", async () => {
	const { result } = await traced({ tracer: { startSpan: () => JSON.parse("") } });
	expect(result.status).toBe("completed");
});

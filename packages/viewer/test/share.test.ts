import { advise } from "@fanmeter/analysis";
import { emptyBucket, meter, subtotalOf } from "@fanmeter/metering";
import { expect, test } from "vitest";
import { renderAdvicePage, renderMeterPage, renderTracePage } from "../src/pages.js";
import { createNames, shareableTrace } from "../src/share.js";
import { priceEvents, pricer, runWith, traceEvents } from "./runs.js";

const PATH = "/Users/Jo Secret/My Secret Plans/agent.md";
const ARN = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/secret1";
const PRIVATE = /secret|123456789012/i;
const events = runWith("secret words", { agent_type: PATH, model: ARN, tool: "C:\\Secret Files\\tool" });
const metered = (options) => meter([subtotalOf(priceEvents(...events))], options);

test.each([
	{ page: "trace", render: (options) => renderTracePage(traceEvents(...events), options) },
	{ page: "advice", render: (options) => renderAdvicePage(advise([priceEvents(...events)], { pricer }), options) },
	...[undefined, "project", "agent", "session"].map((by) => ({
		page: `meter by ${by}`,
		render: (options) => renderMeterPage(metered(), { ...options, by: by && [by] }),
	})),
])("the $page page holds private words only with detail", ({ render }) => {
	expect(render({})).not.toMatch(PRIVATE);
	expect(render({ detail: true })).toMatch(PRIVATE);
});

test("a shareable trace drops a field that it does not know, and keeps its figures and its links", () => {
	const whole = traceEvents(...events);
	for (const item of [whole, ...whole.runs, ...whole.agents, ...whole.requests, ...whole.tool_calls])
		item.added = "secret";
	const shared = shareableTrace(whole);
	expect(JSON.stringify(shared)).not.toMatch(PRIVATE);
	expect([shared.total, shared.parallelism]).toEqual([whole.total, whole.parallelism]);
	const [root, child] = shared.agents;
	expect([root.child_ids, child.parent_id, child.tool_call_id]).toEqual([[child.id], root.id, shared.tool_calls[0].id]);
});

test("a cost log's names stay off the page", () => {
	const total = { ...emptyBucket(), messages: 1, cost_usd: 2 };
	const split = { [PATH]: total };
	const row = {
		transcript: "/logs/secret-merger.jsonl",
		total,
		by_model: split,
		by_thread: { secret: total },
		by_agent_type: split,
		by_day: { secret: total },
	};
	const logged = meter([], { logRows: [row] });
	const html = renderMeterPage(logged, { by: ["day", "session", "thread", "model", "agent-type"] });
	expect(html).not.toMatch(PRIVATE);
	expect(html).toContain("$2.00");
});

test.each([
	{ kind: "model", name: "claude-opus-4-6[1m]", want: "claude-opus-4-6[1m]" },
	{
		kind: "model",
		name: "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
		want: "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
	},
	{
		kind: "model",
		name: "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-opus-4-6-v1",
		want: "us.anthropic.claude-opus-4-6-v1",
	},
	{ kind: "model", name: "projects/acme/locations/eu/publishers/google/models/gemini-2.5-pro", want: "gemini-2.5-pro" },
	{ kind: "model", name: "/models/acme-tuned", want: "model 1" },
	{ kind: "model", name: "ft:gpt-4o:acme:support:abc123", want: "model 1" },
	{ kind: "agentType", name: "plugin:code reviewer", want: "plugin:code reviewer" },
	{ kind: "agentType", name: "レビュー担当", want: "レビュー担当" },
	{ kind: "agentType", name: "jo@acme.test", want: "agent type 1" },
	{ kind: "agentType", name: "agents/reviewer", want: "agent type 1" },
	{ kind: "tool", name: "mcp__github__list_issues", want: "mcp__github__list_issues" },
	{ kind: "session", name: "7ac0c1de-0000-4000-8000-123456789abc", want: "7ac0c1de-0000-4000-8000-123456789abc" },
	{ kind: "session", name: "acme-merger", want: "session 1" },
])("the $kind $name is shown as $want", ({ kind, name, want }) => expect(createNames()[kind](name)).toBe(want));

test("names that differ stay apart, so that no row of a split is lost", () => {
	const names = ["a/gpt-5", "b/gpt-5", "a/gpt-5", "x/y", "x/z"].map(createNames().model);
	expect(names).toEqual(["gpt-5", "gpt-5 (2)", "gpt-5", "model 1", "model 2"]);
});

import { expect, test } from "vitest";
import { meterFiles } from "../src/node.js";
import { folderOf, reply, saveAsEvents, usage } from "./histories.js";

const stated = (webSearchRequests) => ({
	type: "cost-state",
	sessionId: "s",
	modelUsage: { "claude-haiku-4-5": { inputTokens: 1e5, outputTokens: 0, webSearchRequests } },
});

test.each([
	{ searches: "that only the client's total shows", shown: 0, total: 3, usd: 0.13 },
	{ searches: "that a request and the total both show", shown: 2, total: 2, usd: 0.12 },
	{ searches: "of both kinds", shown: 2, total: 5, usd: 0.15 },
])("searches $searches cost a cent each, once", async ({ shown, total, usd }) => {
	const counts = usage(1e5, 0, { server_tool_use: { web_search_requests: shown } });
	const folder = folderOf({ "s.jsonl": [reply("msg_1", counts), stated(total)] });
	for (const path of [folder, await saveAsEvents([folder])])
		expect((await meterFiles([path])).totals.cost_usd).toBeCloseTo(usd, 9);
});

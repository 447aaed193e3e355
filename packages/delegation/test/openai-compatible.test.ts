import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { expect, onTestFinished, test } from "vitest";
import { finish } from "./support/run.js";

const USAGE = { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 40 } };
const DELEGATION = JSON.stringify({ goal: "task {item}", items: ["a", "b"] });

function deltasFor({ messages }) {
	const { role, content } = messages.at(-1);
	if (content !== "go") return [{ content: role === "tool" ? "all " : "one " }, { content: "done" }];
	return [
		{
			tool_calls: [{ index: 0, id: "call_0", function: { name: "delegate_task", arguments: DELEGATION.slice(0, 9) } }],
		},
		{ tool_calls: [{ index: 0, function: { arguments: DELEGATION.slice(9) } }] },
	];
}

/** A chat completions server. `firstFault` takes over the first response, after its first chunk unless it is an error. */
async function serve({ includeUsage = true, firstFault = null }) {
	let requests = 0;
	const server = createServer(async (request, response) => {
		const body = await json(request);
		const fault = requests++ === 0 && firstFault;
		if (fault === "429") return response.writeHead(429).end('{"error":{"message":"slow down"}}');
		const chunks = [
			...deltasFor(body).map((delta) => ({ choices: [{ delta }] })),
			{ choices: [{ delta: {}, finish_reason: "stop" }] },
		];
		if (body.stream_options?.include_usage) chunks.push({ choices: [], usage: USAGE });
		const lines = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`);
		response.writeHead(200, { "content-type": "text/event-stream" });
		if (fault === "reset") return response.write(lines[0], () => response.destroy());
		return response.end(fault === "early end" ? lines[0] : `${lines.join("")}data: [DONE]\n\n`);
	});
	await once(server.listen(0, "127.0.0.1"), "listening");
	onTestFinished(() => server.close().closeAllConnections());
	const baseURL = `http://127.0.0.1:${server.address().port}/v1`;
	return createOpenAICompatible({ name: "local", baseURL, includeUsage })("scripted");
}

test.each([null, "429", "early end", "reset"])("a tree runs and is billed, with the fault: %s", async (firstFault) => {
	const { reply, tree, of } = await finish({ model: await serve({ firstFault }) });
	expect([reply, tree.agents.length, tree.tool_calls.length]).toEqual(["all done", 3, 1]);
	const records = of("request.finished").map(({ record }) => record);
	const usage = { input_tokens: 60, cache_read_tokens: 40, output_tokens: 10 };
	const cost_usd = expect.closeTo((60 * 4 + 40 * 0.4 + 10 * 20) / 1e6, 9);
	expect(records).toMatchObject(Array(4).fill({ usage, cost_usd, exact: true }));
	expect(of("request.aborted")).toHaveLength(firstFault ? 1 : 0);
});

test("without includeUsage no call is free: each counts at its worst case, and a warning gives the remedy", async () => {
	const { status, exact, warnings } = await finish({
		model: await serve({ includeUsage: false }),
		limits: { maxUsd: 0.3 },
	});
	expect([status, exact, warnings[0].message]).toEqual(["limit", false, expect.stringContaining("includeUsage")]);
});

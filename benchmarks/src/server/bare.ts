// The least that a chat server does: the same calls through the same provider, and each chunk of text passed straight
// on. It stores, prices and limits nothing. It sends its address to its parent, and ends with it.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { LanguageModelV3Prompt, LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { openModel } from "@fanmeter/delegation/models";

const model = await openModel("claude-sonnet-4-5", {
	ANTHROPIC_API_KEY: "made-up",
	ANTHROPIC_BASE_URL: process.argv[2],
});
const tools = [{ type: "function" as const, name: "delegate_task", inputSchema: { type: "object" as const } }];
const saying = (text: string): LanguageModelV3Prompt => [{ role: "user", content: [{ type: "text", text }] }];

async function answer(text: string, response: ServerResponse): Promise<void> {
	let seq = 0;
	const send = (event: object): unknown => response.write(`data: ${JSON.stringify({ seq: ++seq, ...event })}\n\n`);
	async function call(prompt: LanguageModelV3Prompt): Promise<LanguageModelV3ToolCall | undefined> {
		let toolCall: LanguageModelV3ToolCall | undefined;
		for await (const part of (await model.doStream({ prompt, tools, maxOutputTokens: 8192 })).stream) {
			if (part.type === "text-delta") send({ type: "text.delta", text: part.delta });
			if (part.type === "tool-call") toolCall = part;
		}
		return toolCall;
	}
	const { toolCallId, toolName, input: written } = (await call(saying(text))) as LanguageModelV3ToolCall;
	const input: { tasks: { goal: string }[] } = JSON.parse(written);
	await Promise.all(input.tasks.map(({ goal }) => call(saying(goal))));
	await call([
		...saying(text),
		{ role: "assistant", content: [{ type: "tool-call", toolCallId, toolName, input }] },
		{ role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output: { type: "text", value: "done" } }] },
	]);
	send({ type: "run.finished", status: "completed" });
	response.end();
}

const server = createServer(async (request, response) => {
	const { text } = (await json(request)) as { text: string };
	await answer(text, response.writeHead(200, { "content-type": "text/event-stream" }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
process.on("disconnect", () => process.exit());

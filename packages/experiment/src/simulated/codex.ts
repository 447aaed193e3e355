import type { Policy, Reply, SimRequest, ToolResult } from "@fanmeter/simulator";
import { followSubagents, spawnInput } from "./codex-subagents.js";

type Call = { name: string; input: unknown };
type Input = { file_path?: string; command?: string; prompt?: string; cmd?: string };

const NEW_TASK = /^Message Type: NEW_TASK\n.*?Payload:\s*/s;
/** Codex cuts a command's output to this many tokens. */
const OUTPUT_TOKENS = 1_000_000;
const LONGEST_WAIT_MS = 300_000;

/**
 * Lets a policy that knows Read, Bash and Agent drive Codex, which has other tools for the same work. It reads files with
 * `cat`, and its subagents answer later, while the parent waits.
 */
export function speakingCodex(policy: Policy): Policy {
	return async (request) => {
		if (!offers(request, "exec") && !offers(request, "exec_command")) return policy(request);
		const texts = request.messages.filter(({ role }) => role !== "assistant").map(({ text }) => text);
		const { answers, refused, awaited } = followSubagents(request);
		if (awaited) return { toolCalls: [{ name: "wait_agent", input: { ...awaited, timeout_ms: LONGEST_WAIT_MS } }] };

		const reply = await policy({
			...request,
			prompt: texts.findLast((text) => NEW_TASK.test(text))?.replace(NEW_TASK, "") ?? findPrompt(request),
			system: [request.system, ...texts.filter((text) => text.includes("AGENTS.md instructions"))].join("\n"),
			tools: ["Read", "Bash", "Agent"].map((name) => ({ name, description: "", inputSchema: {} })),
			toolResults: [
				...request.toolResults.flatMap(asWorkResult),
				...refused.map((result) => ({ ...result, name: "Agent", isError: true })),
				...answers.map((text) => ({ id: "", name: "Agent", input: {}, text, isError: false })),
			],
		});
		return toCodexReply(reply, request);
	};
}

const offers = ({ tools }: SimRequest, tool: string): boolean => tools.some(({ name }) => name === tool);

function findPrompt({ messages }: SimRequest): string {
	const firstReply = messages.findIndex(({ role }) => role === "assistant");
	return messages.slice(0, firstReply < 0 ? undefined : firstReply).findLast(({ role }) => role === "user")?.text ?? "";
}

function asWorkResult(result: ToolResult): ToolResult[] {
	const { name, input } = result;
	if (name !== "exec" && name !== "exec_command") return [];
	const { cmd = "" } = (
		name === "exec" ? JSON.parse(/exec_command\((\{.*\})\)/s.exec(String(input))?.[1] ?? "{}") : input
	) as Input;
	const file = /^cat -- '(.*)'$/s.exec(cmd)?.[1]?.replaceAll("'\\''", "'");
	return [
		{
			...result,
			...(file === undefined
				? { name: "Bash", input: { command: cmd } }
				: { name: "Read", input: { file_path: file } }),
		},
	];
}

function toCodexReply(reply: Reply, request: SimRequest): Reply {
	if (!("toolCalls" in reply) || !reply.toolCalls) return reply;
	return { ...reply, toolCalls: reply.toolCalls.map((call, at) => toCodexCall(call, at, request)) };
}

function toCodexCall({ name, input }: Call, at: number, request: SimRequest): Call {
	const { file_path = "", command, prompt } = input as Input;
	if (name === "Agent") return { name: "spawn_agent", input: spawnInput(request, prompt, at) };
	const cmd = command ?? `cat -- '${file_path.replaceAll("'", "'\\''")}'`;
	const run = { cmd, max_output_tokens: OUTPUT_TOKENS, yield_time_ms: LONGEST_WAIT_MS };
	if (!offers(request, "exec")) return { name: "exec_command", input: run };
	const limits = JSON.stringify({ max_output_tokens: OUTPUT_TOKENS, yield_time_ms: LONGEST_WAIT_MS });
	return {
		name: "exec",
		input: `// @exec: ${limits}\ntext((await tools.exec_command(${JSON.stringify(run)})).output);`,
	};
}

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { jsonl } from "./captures.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "fanmeter-transcripts-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Writes files, each given as text, bytes or rows, into a new folder. */
export function folderOf(files = {}) {
	const folder = mkdtempSync(join(scratch, "dir-"));
	for (const [name, content] of Object.entries(files)) {
		mkdirSync(dirname(join(folder, name)), { recursive: true });
		writeFileSync(join(folder, name), Array.isArray(content) ? jsonl(...content) : content);
	}
	return folder;
}

export const at = (second) => new Date(Date.UTC(2026, 8, 1, 12, 0, second)).toISOString();

/** A transcript row, with its keys in Claude Code's order. */
const row = (body, { second = 0, agentId, ...more }) => ({
	parentUuid: "p",
	isSidechain: agentId !== undefined,
	agentId,
	...body,
	timestamp: at(second),
	cwd: "/demo/app",
	sessionId: "s",
	...more,
});

export const usage = (input_tokens, output_tokens, more = {}) => ({ input_tokens, output_tokens, ...more });

export function reply(
	id,
	counts,
	{ content = [], model = "claude-haiku-4-5", stop_reason = "end_turn", ...more } = {},
) {
	return row(
		{ message: { id, model, role: "assistant", content, stop_reason, usage: counts }, type: "assistant" },
		more,
	);
}

export const prompt = (content, more = {}) => row({ type: "user", message: { role: "user", content } }, more);

export const spawn = (id, subagent_type, goal = "Look") => ({
	type: "tool_use",
	id,
	name: "Agent",
	input: { subagent_type, prompt: goal },
});

export function result(callId, toolUseResult, { text = "done", ...more } = {}) {
	return prompt([{ type: "tool_result", tool_use_id: callId, content: text }], { toolUseResult, ...more });
}

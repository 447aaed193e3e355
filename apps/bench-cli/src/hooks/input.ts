import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { json } from "node:stream/consumers";

const STDIN_TIMEOUT_MS = 3000;

/** What Claude Code tells a hook or a status line. Null where standard input does not say. */
export interface HookInput {
	transcript: string | null;
	toolName: string | null;
	toolCallId: string | null;
}

export async function readHookInput(): Promise<HookInput> {
	const stdin = addAbortSignal(AbortSignal.timeout(STDIN_TIMEOUT_MS), process.stdin);
	const hook = (await json(stdin).catch(() => null)) as Record<string, unknown> | null;
	const text = (name: string): string | null => (typeof hook?.[name] === "string" && hook[name]) || null;
	const transcript = text("transcript_path");
	return {
		transcript: transcript && resolve(transcript),
		toolName: text("tool_name"),
		toolCallId: text("tool_use_id"),
	};
}

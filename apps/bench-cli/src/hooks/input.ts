import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { json } from "node:stream/consumers";

const STDIN_TIMEOUT_MS = 3000;

type Fields = Record<string, unknown>;

/** What Claude Code tells a hook or a status line. Null where standard input does not say. */
export interface HookInput {
	event: string | null;
	transcript: string | null;
	/** The subagent that the hook fired in. */
	agent: { id: string; type: string | null } | null;
	toolName: string | null;
	toolCallId: string | null;
	toolInput: Fields;
	cwd: string | null;
	promptCache: Fields;
}

export async function readHookInput(): Promise<HookInput> {
	const stdin = addAbortSignal(AbortSignal.timeout(STDIN_TIMEOUT_MS), process.stdin);
	const hook: Fields = Object(await json(stdin).catch(() => null));
	const text = (name: string): string | null => (typeof hook[name] === "string" && hook[name]) || null;
	const [transcript, agentId] = [text("transcript_path"), text("agent_id")];
	return {
		event: text("hook_event_name"),
		transcript: transcript && findTranscript(resolve(transcript)),
		agent: agentId === null ? null : { id: agentId, type: text("agent_type") },
		toolName: text("tool_name"),
		toolCallId: text("tool_use_id"),
		toolInput: Object(hook.tool_input),
		cwd: text("cwd"),
		promptCache: Object(hook.prompt_cache),
	};
}

/** After a move to a worktree or back, Claude Code may name a project's folder that does not hold the transcript. */
function findTranscript(named: string): string {
	const projects = dirname(dirname(named));
	if (existsSync(named) || basename(projects) !== "projects" || !existsSync(projects)) return named;
	const places = readdirSync(projects).map((project) => join(projects, project, basename(named)));
	return places.find((path) => existsSync(path)) ?? named;
}

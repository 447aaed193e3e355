import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { WORKFLOW_TOOL } from "@fanmeter/analysis";
import { guardAgent, guardSpawn } from "@fanmeter/analysis/node";
import { plural } from "@fanmeter/metering/figures";
import { toolKind } from "@fanmeter/stream-parser";
import { CACHE_FOLDER } from "../history/cache.js";
import { readOptions } from "../history/inputs.js";
import { printJson, printNotice } from "../output/text.js";
import { type HookInput, readHookInput } from "./input.js";
import { capWorkflow } from "./workflow.js";

export interface GuardFlags {
	maxUsd?: number;
	maxAgents?: number;
	prices?: string;
}

interface Answer {
	systemMessage?: string;
	hookSpecificOutput?: object;
	continue?: false;
	stopReason?: string;
}

const WORKFLOW_AGENT = "workflow-subagent";
/** With this tool an agent gives its answer, which has been paid for. */
const ANSWER_TOOL = "StructuredOutput";

/** It never answers "allow", which would skip the user's own permission prompt. To allow is to say nothing. */
export async function runGuard(flags: GuardFlags): Promise<void> {
	const answer = await judge(await readHookInput(), flags).catch((error: Error) => warn(error.message));
	if (Object.keys(answer).length > 0) printJson(answer);
	if (answer.systemMessage) printNotice(answer.systemMessage);
}

async function judge(hook: HookInput, { maxUsd, maxAgents, prices }: GuardFlags): Promise<Answer> {
	const { transcript, toolName, toolCallId, agent } = hook;
	const spawns = toolName === null || toolName === WORKFLOW_TOOL || toolKind("claude-code", toolName) === "spawn";
	if (!spawns && (agent?.type !== WORKFLOW_AGENT || toolName === ANSWER_TOOL)) return {};
	if (transcript === null) return warn("standard input must be a Claude Code hook's JSON, with transcript_path.");
	const options = { ...(await readOptions({ prices })), maxUsd, maxAgents, folder: join(CACHE_FOLDER, "guard") };
	if (!spawns && agent) {
		const stopReason = await guardAgent(transcript, agent.id, options);
		return stopReason === null ? {} : { continue: false, stopReason, ...decide("deny", stopReason) };
	}
	const { allowed, reason, room } = await guardSpawn(transcript, toolCallId ?? randomUUID(), options);
	if (!allowed) return decide("deny", reason);
	return { ...(reason !== null && warn(reason)), ...(toolName === WORKFLOW_TOOL && limitWorkflow(hook, room)) };
}

function limitWorkflow({ toolInput, cwd }: HookInput, room: number): Answer {
	if (room === Infinity) return {};
	const updatedInput = capWorkflow(toolInput, room, cwd ?? ".");
	if (updatedInput) return { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } };
	return decide(
		"ask",
		`This session has room for ${plural(room, "more subagent")}, and fanmeter guard cannot hold a saved workflow to that. It can hold one that is given whole as script.`,
	);
}

function decide(permissionDecision: "deny" | "ask", permissionDecisionReason: string | null): Answer {
	return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason } };
}

function warn(cause: string): Answer {
	return { systemMessage: `fanmeter guard could not judge this call in full, and allowed it: ${cause}` };
}

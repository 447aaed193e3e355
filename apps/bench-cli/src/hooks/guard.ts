import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { SpawnVerdict } from "@fanmeter/analysis";
import { guardSpawn } from "@fanmeter/analysis/node";
import { toolKind } from "@fanmeter/stream-parser";
import { CACHE_FOLDER } from "../history/cache.js";
import { readOptions } from "../history/inputs.js";
import { printJson, printNotice } from "../output/text.js";
import { readHookInput } from "./input.js";

export interface GuardFlags {
	maxUsd?: number;
	maxAgents?: number;
	prices?: string;
}

/** It never answers "allow", which would skip the user's own permission prompt. To allow is to say nothing. */
export async function runGuard(flags: GuardFlags): Promise<void> {
	const { allowed, reason } = await judge(flags).catch((error: Error) => ({ allowed: true, reason: error.message }));
	if (!allowed) {
		printJson({
			hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
		});
	} else if (reason !== null) {
		const systemMessage = `fanmeter guard could not judge this spawn in full, and allowed it: ${reason}`;
		printJson({ systemMessage });
		printNotice(systemMessage);
	}
}

async function judge({ maxUsd, maxAgents, prices }: GuardFlags): Promise<SpawnVerdict> {
	const { transcript, toolName, toolCallId } = await readHookInput();
	if (toolName !== null && toolKind("claude-code", toolName) !== "spawn") return { allowed: true, reason: null };
	if (transcript === null)
		return { allowed: true, reason: "standard input must be a Claude Code hook's JSON, with transcript_path." };
	const options = { ...(await readOptions({ prices })), maxUsd, maxAgents, folder: join(CACHE_FOLDER, "guard") };
	return guardSpawn(transcript, toolCallId ?? randomUUID(), options);
}

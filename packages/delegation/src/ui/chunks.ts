import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { FinalStatus } from "@fanmeter/events";
import type { RunResult } from "../setup/result.js";

export interface AgentPart {
	parentId: string;
	/** The `delegate_task` call that it works for. Null for a compaction. */
	toolCallId: string | null;
	agentType: string;
	goal: string;
	background: boolean;
	status: FinalStatus | "running";
	summary?: string;
}

export interface ApprovalPart {
	agentId: string;
	toolName: string;
	input: unknown;
	/** Null until it is answered. */
	approved: boolean | null;
}

/** For `UIMessage<RunMetadata, RunDataParts>`. A part's id is its agent's, or its tool call's. */
export type RunDataParts = { agent: AgentPart; approval: ApprovalPart };

export type RunMetadata = Pick<RunResult, "runId" | "status" | "costUsd" | "usage" | "exact">;

export type Metadata = SharedV3ProviderMetadata;
type Origin = { providerExecuted?: boolean; providerMetadata?: Metadata };

/** The AI SDK's `UIMessageChunk`s that a run gives. They are written out so that `ai` is no dependency. */
export type Chunk =
	| { type: "start"; messageId?: string }
	| { type: "start-step" }
	| { type: "finish-step" }
	| { type: "text-start"; id: string }
	| { type: "text-delta"; id: string; delta: string }
	| { type: "text-end"; id: string; providerMetadata?: Metadata }
	| { type: "reasoning-start"; id: string }
	| { type: "reasoning-delta"; id: string; delta: string; providerMetadata?: Metadata }
	| { type: "reasoning-end"; id: string; providerMetadata?: Metadata }
	| { type: "source-url"; sourceId: string; url: string; title?: string }
	| ({ type: "tool-input-available"; toolCallId: string; toolName: string; input: unknown } & Origin)
	| { type: "tool-approval-request"; approvalId: string; toolCallId: string }
	| { type: "tool-output-denied"; toolCallId: string }
	| ({ type: "tool-output-available"; toolCallId: string; output: unknown } & Origin)
	| ({ type: "tool-output-error"; toolCallId: string; errorText: string } & Origin)
	| { type: "data-agent"; id: string; data: AgentPart }
	| { type: "data-approval"; id: string; data: ApprovalPart }
	| { type: "message-metadata"; messageMetadata: RunMetadata }
	| { type: "error"; errorText: string }
	| { type: "abort" }
	| { type: "finish"; finishReason: "stop" | "length" | "tool-calls" };

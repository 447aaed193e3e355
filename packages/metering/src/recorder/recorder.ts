import { AsyncLocalStorage } from "node:async_hooks";
import type { RunEvent } from "@fanmeter/events";
import { openEventFile } from "./event-file.js";
import { type DescribeCall, RecordedAgent } from "./recorded-agent.js";
import { RecordedRun } from "./recorded-run.js";
import {
	findPrompt,
	isCutOff,
	type ModelCallEnd,
	type Operation,
	type OperationEnd,
	type OperationStart,
	type StepEnd,
	type ToolEnd,
} from "./sdk-events.js";

export interface RecorderOptions {
	/** What `meter --by project` files the runs under. The default is the working folder. */
	project?: string;
	/** Says what a tool call does, so that advice can tell reading from editing. Without it, the tool's name is the guide. */
	describeCall?: DescribeCall;
	/** Labels the runs as ones against a simulated model. */
	simulated?: boolean;
	/** Hears of an event that could not be written. The default is one process warning. */
	onError?: (error: unknown) => void;
}

/** An integration for AI SDK 7's `registerTelemetry`. */
export interface Recorder {
	/** The runs that `work` starts are one session, as the turns of a conversation are. */
	inSession<Result>(id: string, work: () => Result): Result;
	onStart(event: OperationStart): void;
	executeLanguageModelCall<Result>(call: Operation & { execute(): PromiseLike<Result> }): Promise<Result>;
	onLanguageModelCallEnd(event: ModelCallEnd): void;
	onObjectStepStart(event: Operation): void;
	onObjectStepEnd(event: ModelCallEnd): void;
	executeTool<Result>(call: ToolRun<Result>): PromiseLike<Result>;
	onToolExecutionEnd(event: ToolEnd): void;
	onStepEnd(event: StepEnd): void;
	onEnd(event: OperationEnd): void;
	onAbort(event: Operation & { reason?: unknown }): void;
	onError(event: unknown): void;
}

interface ToolRun<Result> extends Operation {
	toolCallId: string;
	toolCall?: { toolName: string; input?: unknown };
	execute(): PromiseLike<Result>;
}

/** Where in the application a call of the SDK is made. */
interface Place {
	sessionId?: string;
	spawn?: { parent: RecordedAgent; id: string; name: string };
}

const TEXT_OPERATION = /^ai\.(generate|stream)(Text|Object)$/;

/** Writes each language-model call of an application as events, to a file that only its owner can read or to a stream. */
export function createRecorder(
	target: string | { write(line: string): unknown },
	options: RecorderOptions = {},
): Recorder {
	const { project = process.cwd(), simulated = false, describeCall, onError = warnOnce() } = options;
	const append = typeof target === "string" ? openEventFile(target) : (line: string) => target.write(line);
	const agents = new Map<string, RecordedAgent>();
	const places = new AsyncLocalStorage<Place>();

	function write(event: RunEvent): void {
		try {
			append(`${JSON.stringify(event)}\n`);
		} catch (error) {
			onError(error);
		}
	}

	function start(event: OperationStart): void {
		const { callId: id, modelId: model, functionId } = event;
		const { sessionId, spawn: within } = places.getStore() ?? {};
		// A timer that a tool left behind may fire after its run is over.
		const spawn = within?.parent.run.isOpen ? within : undefined;
		const run = spawn?.parent.run ?? new RecordedRun(id, sessionId, write);
		const goal = findPrompt(event);
		const header = { source: "ai-sdk", model, prompt: goal, simulated, session_id: sessionId, project };
		if (!spawn) run.emit(id, { type: "run.started", schema_version: 1, ...header });
		const agent = new RecordedAgent(id, run, spawn ? spawn.parent.depth + 1 : 0, describeCall);
		agents.set(id, agent);
		run.join();
		const link = { parent_id: spawn?.parent.id ?? null, tool_call_id: spawn?.id ?? null, depth: agent.depth };
		run.emit(id, { type: "agent.spawned", ...link, agent_type: functionId ?? spawn?.name ?? "main", goal, model });
	}

	function finish(callId: string, status: "completed" | "failed" | "cancelled", cause?: unknown): void {
		agents.get(callId)?.finish(status, cause);
		agents.delete(callId);
	}

	return {
		inSession: (sessionId, work) => places.run({ sessionId }, work),
		onStart(event) {
			if (TEXT_OPERATION.test(event.operationId)) start(event);
		},
		async executeLanguageModelCall({ callId, execute }) {
			agents.get(callId)?.startRequest();
			try {
				return await execute();
			} catch (error) {
				agents.get(callId)?.abortRequest(error);
				throw error;
			}
		},
		onLanguageModelCallEnd: (event) => agents.get(event.callId)?.finishRequest(event),
		onObjectStepStart: ({ callId }) => agents.get(callId)?.startRequest(),
		onObjectStepEnd: (event) => agents.get(event.callId)?.finishRequest(event),
		executeTool({ callId, toolCallId, toolCall, execute }) {
			const parent = agents.get(callId);
			if (!parent) return execute();
			const { id, name } = parent.openCall({ toolName: "tool", ...toolCall, toolCallId });
			return places.run({ sessionId: parent.run.sessionId, spawn: { parent, id, name } }, execute);
		},
		onToolExecutionEnd: (event) => agents.get(event.callId)?.endCall(event),
		onStepEnd: ({ callId, response }) => agents.get(callId)?.closeCalls(response.messages),
		onEnd: ({ callId, error, finishReason }) =>
			finish(callId, error || isCutOff(finishReason) ? "failed" : "completed", error),
		onAbort: ({ callId, reason }) => finish(callId, "cancelled", reason),
		onError(event) {
			const { callId, error } = event as Operation & { error?: Error };
			finish(callId, error?.name === "AbortError" ? "cancelled" : "failed", error);
		},
	};
}

function warnOnce(): (error: unknown) => void {
	let hasWarned = false;
	return (error) => {
		if (!hasWarned) process.emitWarning(`fanmeter's recorder is losing events: ${error}`);
		hasWarned = true;
	};
}

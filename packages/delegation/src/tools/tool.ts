import type { JSONSchema7 } from "@ai-sdk/provider";
import type { ToolKind } from "@fanmeter/events";
import type * as z from "zod";
import type { FilePart } from "../files/read-file.js";
import type { RunMessage, SdkTool } from "../setup/sdk-types.js";

export interface Tool<Input = unknown> extends ToolFlags {
	description?: string;
	inputSchema: z.ZodType<Input>;
	/** What the model is shown in place of `inputSchema`, for a tool that is already described in JSON Schema. */
	jsonSchema?: JSONSchema7;
	/** A string goes to the model as it is, and anything else as JSON. What it throws goes back as a tool error. */
	execute(input: Input, context: ToolContext): unknown;
	/** The run's `approve` is asked first: always, or for the calls that this picks. */
	needsApproval?: boolean | Picker<Input>["pick"];
	/** As in the AI SDK: what the model is shown of a result, which may hold images and documents. */
	toModelOutput?: SdkTool["toModelOutput"];
	/** The files and folders that a call names. With `kind`, it tells a trace what the call did. */
	paths?(input: Input): string[];
}

/** A method, so that a tool of any input fits where one of unknown input is asked for. */
interface Picker<Input> {
	pick(input: Input, context: ToolContext): boolean | PromiseLike<boolean>;
}

interface ToolFlags {
	kind?: Exclude<ToolKind, "spawn">;
	/** Its MCP server says that it changes nothing. */
	readOnly?: boolean;
	/** It may run beside its neighbours in one reply. Otherwise an agent's calls run one by one, in order. */
	parallel?: boolean;
	/** Only one agent in the whole tree may be running it at a time. */
	exclusive?: boolean;
	/** Running it twice does no harm, so a resume may repeat it, and a child that started early may run it at once. */
	repeatable?: boolean;
}

/** Ours, or what the AI SDK's `tool()` gives, to which the flags may be added. */
export type AnyTool = Tool | (SdkTool & ToolFlags);

export interface ToolContext {
	/** Aborts when the run stops or the call runs out of time. */
	signal: AbortSignal;
	/** The same signal, under the name that tools written for the AI SDK read. */
	abortSignal: AbortSignal;
	agentId: string;
	/** Unique within the run and the same after a resume, so with `runId` it makes an idempotency key. */
	toolCallId: string;
	runId: string;
	/** The agent's conversation before the reply that made the call. */
	messages?: RunMessage[];
	/** Someone approved this call, and so it is to be made once and no more. */
	wasApproved?: boolean;
	/** This tool's entry in the run's `toolsContext`. */
	context?: unknown;
	/** The run's `toolContext`. */
	experimental_context?: unknown;
}

export interface ToolResult {
	output: string;
	isError: boolean;
	/** Images and documents, which follow the text. */
	files?: FilePart[];
	/** Of a direct delegation that succeeded. */
	answer?: string;
	notStarted?: number;
	/** It was stopped, timed out or lost in flight, and may have taken effect. */
	wasInterrupted?: boolean;
	/** For a result from the journal: what the agent's subtree had cost by then. */
	costSoFar?: number;
}

/** Gives `execute` the type of its input. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
	return tool;
}

export function toolError(output: string): ToolResult {
	return { output, isError: true };
}

import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import * as z from "zod";
import { messageOf, SetupError } from "../setup/error.js";

export interface Tool<Input = unknown> {
	description?: string;
	inputSchema: z.ZodType<Input>;
	/** What the model is shown in place of `inputSchema`, for a tool that is already described in JSON Schema. */
	jsonSchema?: JSONSchema7;
	/** A string goes to the model as it is, and anything else as JSON. What it throws goes back as a tool error. */
	execute(input: Input, context: ToolContext): unknown;
	/** It may run beside its neighbours in one reply. Otherwise an agent's calls run one by one, in order. */
	parallel?: boolean;
	/** Only one agent in the whole tree may be running it at a time. */
	exclusive?: boolean;
	/** Running it twice does no harm, so a resumed run may repeat a call that was in flight. */
	repeatable?: boolean;
}

export interface ToolContext {
	/** Aborts when the run stops or the call runs out of time. */
	signal: AbortSignal;
	/** The same signal, under the name that tools written for the AI SDK read. */
	abortSignal: AbortSignal;
	agentId: string;
	/** Unique within the run and the same after a resume, so with `runId` it makes an idempotency key. */
	toolCallId: string;
	runId: string;
}

export interface ToolResult {
	output: string;
	isError: boolean;
}

/** Gives `execute` the type of its input. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
	return tool;
}

export function toolError(output: string): ToolResult {
	return { output, isError: true };
}

export function definitionOf(name: string, tool: Tool): LanguageModelV3FunctionTool {
	try {
		const inputSchema = tool.jsonSchema ?? jsonSchemaOf(tool.inputSchema);
		return { type: "function", name, description: tool.description, inputSchema };
	} catch (error) {
		throw new SetupError(
			"invalid_option",
			`Cannot start the run. tools.${name}.inputSchema: expected a zod 4 object schema (${messageOf(error)}).`,
		);
	}
}

function jsonSchemaOf(schema: z.ZodType): JSONSchema7 {
	const { $schema: _, ...json } = z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });
	if (json.type !== "object") throw new Error("providers take only an object as a tool's input");
	return json as JSONSchema7;
}

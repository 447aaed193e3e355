// The AI SDK's types, by their shapes. Those of one major do not fit the next, so importing either would shut out the other.
import type { LanguageModelV3, LanguageModelV3Message } from "@ai-sdk/provider";

// biome-ignore lint/suspicious/noExplicitAny: it stands where the SDK's own type has a parameter that only its user knows.
type Unchecked = any;

export type Model =
	| LanguageModelV3
	| {
			specificationVersion: "v3" | "v4";
			provider: string;
			modelId: string;
			doStream(options: never): PromiseLike<unknown>;
	  };

/** By the provider's name. */
export type ProviderOptions = Record<string, object>;

/** A `ModelMessage` of either major. */
export interface GivenMessage {
	role: "system" | "user" | "assistant" | "tool";
	content: string | readonly object[];
	providerOptions?: ProviderOptions;
}

/** It is a `ModelMessage` to both majors, and plain JSON: a file's data is base64, or a URL. */
export type RunMessage = LanguageModelV3Message | { role: "user" | "assistant"; content: string };

/** A Standard Schema such as zod's, what `jsonSchema()` gives, or what `Output.object()` and its like give. */
export type OutputSchema<Output = unknown> =
	| { readonly "~standard": { readonly types?: { readonly output: Output } | undefined } }
	| { readonly _type: Output }
	| (() => { readonly _type: Output })
	| SdkOutput<Output>;

export interface SdkOutput<Output = unknown> {
	name?: string;
	responseFormat: PromiseLike<unknown>;
	parseCompleteOutput(options: { text: string }, context: never): Promise<Output>;
}

/** What `tool()` gives, an MCP client's tool, or a provider's own. */
export interface SdkTool {
	type?: "function" | "dynamic" | "provider";
	/** These three are a provider's. */
	id?: string;
	args?: object;
	isProviderExecuted?: boolean;
	title?: string;
	description?: string | ((options: Unchecked) => string);
	inputSchema: object;
	outputSchema?: object;
	contextSchema?: object;
	strict?: boolean;
	inputExamples?: readonly object[];
	providerOptions?: ProviderOptions;
	needsApproval?: boolean | ((input: Unchecked, options: Unchecked) => boolean | PromiseLike<boolean>);
	execute?: (input: Unchecked, options: Unchecked) => unknown;
	toModelOutput?: (options: Unchecked) => unknown;
}

type StatusWord = "not-applicable" | "approved" | "denied" | "user-approval";
export type ApprovalStatus = StatusWord | { type: StatusWord; reason?: string } | undefined;
type Status = ApprovalStatus | PromiseLike<ApprovalStatus>;

type ArgumentsOf<Tool> = Tool extends { execute?: infer Execute }
	? Execute extends (...given: infer Given) => unknown
		? Given
		: never
	: never;
type InputOf<Tool> = ArgumentsOf<Tool>[0];
type ContextOf<Tool> = ArgumentsOf<Tool>[1] extends { context: infer Context } ? Context : unknown;

/** By tool. */
export type ToolsContext<Tools> = { [Name in keyof Tools]?: ContextOf<Tools[Name]> };

export type ToolApproval<Tools> =
	| ((options: {
			toolCall: { [Name in keyof Tools]: { toolName: Name; input: InputOf<Tools[Name]> } }[keyof Tools] & {
				type: "tool-call";
				toolCallId: string;
				dynamic?: false;
			};
			tools: Tools;
			toolsContext: Required<ToolsContext<Tools>>;
			runtimeContext: Unchecked;
			messages: RunMessage[];
	  }) => Status)
	| {
			[Name in keyof Tools]?:
				| ApprovalStatus
				| ((
						input: InputOf<Tools[Name]>,
						options: {
							toolCallId: string;
							messages: RunMessage[];
							toolContext: ContextOf<Tools[Name]>;
							runtimeContext: Unchecked;
						},
				  ) => Status);
	  };

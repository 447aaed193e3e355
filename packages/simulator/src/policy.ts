/** `overloaded` and `cut-stream` happen on the wire. The other two are for a policy to act out. */
export const FAULTS = ["parent-reads", "lost-marker", "overloaded", "cut-stream"] as const;
export type Fault = (typeof FAULTS)[number];

/** Ways in which real endpoints depart from their protocol. The first three act on any API, the rest on chat completions. */
export const QUIRKS = [
	"stays-open",
	"only-pings",
	"string-arrays",
	"reasoning-outside-completion",
	"zero-usage",
	"no-usage",
	"finish-error",
	"finish-abort",
	"refuses-reasoning-content",
	"cuts-prompt",
] as const;
export type Quirk = (typeof QUIRKS)[number];

/** Stands in for the model. It sees only what a model would, plus the headers and the faults that are on. */
export type Policy = (request: SimRequest) => Reply | Promise<Reply>;

export interface SimRequest {
	api: "anthropic" | "responses" | "gemini" | "chat";
	model: string;
	maxTokens: number;
	system: string;
	tools: { name: string; description: string; inputSchema: unknown }[];
	/** All the text of the first user message. */
	prompt: string;
	messages: SimMessage[];
	/** Of the whole conversation, oldest first. */
	toolResults: ToolResult[];
	/** By lower-case name. */
	headers: Record<string, string | undefined>;
	faults: ReadonlySet<Fault>;
	/** The JSON as it was sent. */
	body: unknown;
}

export interface SimMessage {
	role: string;
	text: string;
	toolCalls: ToolCall[];
	toolResults: ToolResult[];
}

export interface ToolCall {
	id: string;
	name: string;
	input: unknown;
}

/** A result, joined to the call that asked for it. */
export interface ToolResult extends ToolCall {
	text: string;
	isError: boolean;
}

export type Reply = Answer | { error: { status: number; message?: string; code?: string; retryAfterSeconds?: number } };

export interface Search {
	query: string;
	url: string;
	/** What it finds, which is billed as input. */
	text: string;
}

export interface Answer {
	thinking?: string;
	text?: string;
	/** A tool that takes free text, such as Codex's `exec`, has a string for its input. */
	toolCalls?: { name: string; input: unknown }[];
	/** Run by the provider before it writes, up to `max_uses`. Only on the Messages API, and where web search is offered. */
	searches?: Search[];
	/** The tier that OpenAI's APIs serve it on, where that is not the one that was asked for. */
	serviceTier?: string;
	/** Ends the response half way, as the `cut-stream` fault does. */
	cut?: boolean;
	/** For this response alone, on top of the simulator's. */
	quirks?: readonly Quirk[];
}

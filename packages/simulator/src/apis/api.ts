import type { ApiError } from "../api-error.js";
import type { Usage } from "../billing/ledger.js";
import type { Part } from "../billing/prefixes.js";
import type { Limits } from "../options.js";
import type { Quirk, Search, SimRequest } from "../policy.js";
import type { Conversation } from "../request/conversation.js";
import type { Output } from "../response/output.js";

/** One provider's protocol. The policy, the cache, the pace and the ledger are the same behind all of them. */
export interface Api {
	name: SimRequest["api"];
	idPrefixes: { response: string; toolCall: string };
	/** Throws an `ApiError` for what the real service would refuse. */
	read(request: Incoming): Call;
	errorBody(error: ApiError): unknown;
	/** The refusal of a prompt that does not fit. Clients know it by its wording. */
	tooLong(tokens: number, window: number): ApiError;
}

export interface Incoming {
	json: unknown;
	path: string;
	headers: SimRequest["headers"];
	quirks: ReadonlySet<Quirk>;
}

/** A request, in terms that do not depend on its API. */
export interface Call {
	model: string;
	/** Absent when the request leaves it to the model's cap. */
	maxTokens: number | undefined;
	stream: boolean;
	limits: Limits;
	conversation: Conversation;
	parts: Part[];
	/** Otherwise what goes into the cache is billed as plain input. */
	billsCacheWrites: boolean;
	/** The subagent that a client says it calls for. */
	agentId?: string;
	/** As the request asks. */
	serviceTier?: string | null;
	inferenceGeo?: string | null;
	/** How many web searches the request allows. */
	maxSearches?: number;
	/** What keeps a stream alive, if not a comment. */
	ping?: string;
	whole(result: Result): object;
	frames(result: Result): Iterable<Frame>;
}

export interface Result {
	id: string;
	model: string;
	/** Of the prompt. */
	usage: Usage;
	/** What the prompt's further readings come to, one after each search. */
	searchTokens: number;
	searches: Search[];
	serviceTier: string | undefined;
	inferenceGeo: string | undefined;
	output: Output;
	quirks: ReadonlySet<Quirk>;
}

/** One server-sent event. */
export interface Frame {
	event?: string;
	data: object | string;
	/** The output tokens that have been written once this frame is sent. */
	tokens: number;
}

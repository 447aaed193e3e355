import { ApiError, refuse } from "../api-error.js";
import type { Limits } from "../options.js";
import type { Turn } from "../request/conversation.js";
import { seal, unseal } from "./signing.js";

export const GEMINI_LIMITS: Limits = { contextTokens: 1_048_576, outputTokens: 65_536 };

/** Google documents these for calls that no Gemini model made. */
const WAIVERS = ["skip_thought_signature_validator", "context_engineering_is_the_way_to_go"];

const STATUSES: Record<number, string> = {
	401: "UNAUTHENTICATED",
	403: "PERMISSION_DENIED",
	404: "NOT_FOUND",
	429: "RESOURCE_EXHAUSTED",
	503: "UNAVAILABLE",
};

export interface SignedTurn extends Turn {
	/** Of its first call, which alone carries one. */
	signature?: string;
}

export function signThought(toolName: string): string {
	return seal(toolName);
}

/** From Gemini 3 on, each reply with calls since the user last wrote must come back with its signature. */
export function checkThoughtSignatures(model: string, turns: SignedTurn[]): void {
	const isRequired = Number(/gemini-(\d+)/.exec(model)?.[1] ?? 3) >= 3;
	const lastWritten = turns.findLastIndex(({ role, text, results }) => role === "user" && text && !results?.length);
	for (const [index, { where, calls, signature }] of turns.entries()) {
		const name = calls?.[0]?.name;
		if (name === undefined || WAIVERS.includes(signature ?? "")) continue;
		if (signature !== undefined && unseal(signature) !== name) refuse(`${where}: Corrupted thought signature.`);
		if (signature === undefined && isRequired && index > lastWritten)
			refuse(`${where}: Function call \`${name}\` is missing a thought_signature.`);
	}
}

export function googleErrorBody({ status: code, message }: ApiError): object {
	return { error: { code, message, status: STATUSES[code] ?? (code < 500 ? "INVALID_ARGUMENT" : "INTERNAL") } };
}

export function googleTooLong(tokens: number, window: number): ApiError {
	return new ApiError(
		400,
		`The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
	);
}

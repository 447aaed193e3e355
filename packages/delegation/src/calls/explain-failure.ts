import { APICallError, TypeValidationError } from "@ai-sdk/provider";
import { isObject } from "../agents/reply.js";
import { describeError } from "../setup/error.js";
import { head } from "../tools/cut.js";
import { parseInput } from "./parts.js";

const LONGEST_MESSAGE = 600;
/** Where endpoints put their explanation, at any depth. */
const TELLING_FIELDS = ["error", "errors", "message", "detail", "msg"];

/** The endpoint's own words, in a few lines. A provider's library finds them only in the shape that its maker uses. */
export function explainFailure(error: unknown, body: string): string {
	const message = explain(error, body).trim();
	return message.length > LONGEST_MESSAGE ? `${head(message, LONGEST_MESSAGE)}...` : message;
}

/** The endpoint sent something whole that is no error and that the provider cannot read. It would do so again. */
export function isMisshapen(error: unknown): boolean {
	const unreadable = findUnreadable(error);
	return unreadable !== undefined && findWords(unreadable.value) === undefined;
}

function explain(error: unknown, body: string): string {
	const unreadable = findUnreadable(error);
	if (unreadable) {
		const { value } = unreadable;
		return findWords(value) ?? `The provider's library cannot read what the endpoint sent: ${JSON.stringify(value)}`;
	}
	// With `data`, the provider has read the body. A web page is a proxy's, and says no more than the status.
	const isUnread = APICallError.isInstance(error) && error.data === undefined && /^\s*[^<\s]/.test(body);
	return isUnread ? (findWords(parseInput(body)) ?? body) : describeError(error);
}

function findUnreadable(error: unknown): TypeValidationError | undefined {
	return [error, (error as Error | null)?.cause].find((each) => TypeValidationError.isInstance(each));
}

function findWords(value: unknown): string | undefined {
	if (typeof value === "string") return value.trim() || undefined;
	const places = Array.isArray(value) ? value : isObject(value) ? TELLING_FIELDS.map((name) => value[name]) : [];
	return places.map(findWords).find(Boolean);
}

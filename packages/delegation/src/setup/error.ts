import { inspect } from "node:util";
import type { ZodError } from "zod";

/** A run that cannot start. Once a run has started, whatever goes wrong is part of its result. */
export class SetupError extends Error {
	override readonly name = "SetupError";

	constructor(
		readonly code: "invalid_option" | "unpriced_model" | "invalid_journal" | "mcp_failed",
		message: string,
	) {
		super(message);
	}
}

export function refuseOption(problem: string): never {
	throw new SetupError("invalid_option", `Cannot start the run. ${problem}.`);
}

const ISSUES_SHOWN = 5;

/** Names each wrong field and what is wrong with it. */
export function describeIssues({ issues }: ZodError): string {
	return issues
		.slice(0, ISSUES_SHOWN)
		.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
		.join("; ");
}

/** Providers and tools throw errors, plain objects with a message, and bare strings. */
export function describeError(error: unknown): string {
	const message = (error as { message?: unknown } | null | undefined)?.message;
	return typeof message === "string" && message ? message : typeof error === "string" ? error : inspect(error);
}

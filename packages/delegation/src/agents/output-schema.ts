import { createContext, runInContext } from "node:vm";
import { type Schema, Validator } from "@cfworker/json-schema";
import { messageOf } from "../setup/error.js";

const CHECK_TIMEOUT_MS = 1000;
const ERRORS_SHOWN = 5;
let context: { check?: () => string | undefined } | undefined;

export function outputRequest(schema: object | undefined): string | undefined {
	return schema && `Your last message must be only JSON that matches this JSON Schema:\n${JSON.stringify(schema)}`;
}

/** Gives the answer as compact JSON, or what is wrong with it. */
export function checkOutput(answer: string, schema: object): { json?: string; problem?: string } {
	try {
		const value: unknown = JSON.parse(answer.trim().replace(/^```(?:json)?\s([\s\S]*)```$/i, "$1"));
		const problem = withinTime(() => mismatch(value, schema));
		return problem === undefined ? { json: JSON.stringify(value) } : { problem };
	} catch (error) {
		return { problem: messageOf(error) };
	}
}

function mismatch(value: unknown, schema: object): string | undefined {
	// A copy, because the validator writes into its schema.
	const { valid, errors } = new Validator(structuredClone(schema) as Schema, "2020-12").validate(value);
	if (valid) return undefined;
	return errors
		.slice(-ERRORS_SHOWN)
		.map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`)
		.join(" ");
}

/** The schema is a model's, and one `pattern` that backtracks would otherwise freeze every run in the process. */
function withinTime(check: () => string | undefined): string | undefined {
	context ??= createContext({});
	context.check = check;
	return runInContext("check()", context, { timeout: CHECK_TIMEOUT_MS });
}

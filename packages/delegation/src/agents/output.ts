import { createContext, runInContext } from "node:vm";
import { type Schema, Validator } from "@cfworker/json-schema";
import { describeError } from "../setup/error.js";
import type { ReadySchema } from "../setup/schema.js";

const CHECK_TIMEOUT_MS = 1000;
const ERRORS_SHOWN = 5;
let context: { check?: () => string | undefined } | undefined;

/** The schema is asked for in words, since the newest models refuse a forced tool choice. */
export async function outputRequest({ jsonSchema }: ReadySchema): Promise<string> {
	return `Your last message must be only JSON that matches this JSON Schema:\n${JSON.stringify(await jsonSchema)}`;
}

/** Gives the answer as compact JSON and as the schema parses it, or what is wrong with it. */
export async function checkOutput(
	answer: string,
	{ jsonSchema, check }: ReadySchema,
): Promise<{ json: string; value: unknown } | { problem: string }> {
	try {
		const value: unknown = JSON.parse(unfenced(answer.trim()));
		const json = JSON.stringify(value);
		if (check) {
			const checked = await check(value);
			return "value" in checked ? { json, value: checked.value } : checked;
		}
		const problem = withinTime(() => mismatch(value, jsonSchema));
		return problem === undefined ? { json, value } : { problem };
	} catch (error) {
		return { problem: describeError(error) };
	}
}

/** Models put JSON in a code block, often between sentences. No line of the JSON itself can begin with a fence. */
function unfenced(answer: string): string {
	const [start, end] = [answer.search(/^```/m), answer.lastIndexOf("```")];
	return start < 0 || end <= start ? answer : answer.slice(start + 3, end).replace(/^json/i, "");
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

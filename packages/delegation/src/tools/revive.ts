import type { JSONSchema7, JSONSchema7Definition } from "@ai-sdk/provider";
import { isObject } from "../agents/reply.js";
import { parseInput } from "../calls/parts.js";

/** Weaker models write a list, an object or a flag as a string of JSON. This reads those back, where the schema wants no string. */
export function revive(given: unknown, schema: JSONSchema7Definition | JSONSchema7["items"]): unknown {
	if (!isObject(schema)) return given;
	const { type, items, properties } = schema as JSONSchema7;
	const isWrapped =
		typeof given === "string" && given.trim() && (type === "array" || type === "object" || type === "boolean");
	const value = isWrapped ? parseInput(given as string) : given;
	if (Array.isArray(value)) return value.map((item) => revive(item, items));
	if (!isObject(value) || !properties) return value;
	return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, revive(field, properties[name])]));
}

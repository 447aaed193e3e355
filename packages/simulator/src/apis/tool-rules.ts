import { refuse } from "../api-error.js";

const COMBINERS = ["anyOf", "oneOf", "allOf"];

/** Anthropic and OpenAI both fail a whole request for one such tool. */
export function checkTool(name: string, schema: unknown, where: string): void {
	checkIdentifier(name, `${where}.name`, 128);
	if (schema === undefined || schema === null) return;
	const combiner = COMBINERS.find((keyword) => Object.hasOwn(schema, keyword));
	if (combiner) refuse(`${where}: the schema of ${name} does not support ${combiner} at the top level`);
	if ((schema as { type?: unknown }).type !== "object") refuse(`${where}: the schema of ${name} needs type "object"`);
}

export function checkIdentifier(text: string, where: string, longest: number): void {
	if (!/^[\w-]+$/.test(text) || text.length > longest)
		refuse(`${where}: String should match pattern '^[a-zA-Z0-9_-]{1,${longest}}$'`);
}

export function findRepeat(names: string[]): string | undefined {
	const seen = new Set<string>();
	return names.find((name) => seen.size === seen.add(name).size);
}

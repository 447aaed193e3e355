import type {
	JSONSchema7,
	JSONSchema7Definition,
	LanguageModelV3FunctionTool,
	LanguageModelV3ProviderTool,
} from "@ai-sdk/provider";
import { describeError, refuseOption } from "../setup/error.js";
import type { Limits } from "../setup/limits.js";
import { type ReadySchema, readSchema } from "../setup/schema.js";
import type { SdkTool } from "../setup/sdk-types.js";
import { defineProviderTool } from "./provider-tools.js";
import type { AnyTool, Tool } from "./tool.js";

type GivenTool = Omit<Tool, "description"> & Omit<SdkTool, "inputSchema" | "execute" | "needsApproval">;
export type Definition = LanguageModelV3FunctionTool | LanguageModelV3ProviderTool;

export interface ReadyTool {
	given: GivenTool;
	definition: Definition;
	check: ReadySchema["check"];
	/** Its entry in `toolsContext`, and the check of that by its `contextSchema`. */
	context: unknown;
	checkContext: ReadySchema["check"];
	/** How often the provider may run it within one model call. Zero for a tool that runs here. */
	providerUses: number;
}

export function prepareTool(name: string, tool: AnyTool, context: unknown, limits: Limits): ReadyTool {
	const given = tool as GivenTool;
	const field = `tools.${name}`;
	const checkContext = given.contextSchema && readSchema(given.contextSchema, `${field}.contextSchema`, {}).check;
	if (given.type === "provider") {
		const { check } = readSchema(given.inputSchema, `${field}.inputSchema`, {});
		return { given, check, context, checkContext, ...defineProviderTool(name, tool as SdkTool, limits) };
	}
	const { jsonSchema, check } = readSchema(given.inputSchema, `${field}.inputSchema`, given.jsonSchema);
	const inputSchema = flatten(jsonSchema, jsonSchema, 0);
	if (!given.jsonSchema && inputSchema.type !== "object") {
		refuseOption(`${field}.inputSchema: providers take only an object as a tool's input`);
	}
	const { strict, inputExamples, providerOptions } = given;
	const extras = { strict, inputExamples, providerOptions } as Partial<LanguageModelV3FunctionTool>;
	const description = describeTool(given, context, field);
	const definition = { type: "function", name, description, inputSchema, ...extras } as const;
	return { given, check, context, checkContext, definition, providerUses: 0 };
}

/** Once for the run, since a definition that changed would lose the cache. */
function describeTool({ description }: GivenTool, context: unknown, field: string): string | undefined {
	try {
		return typeof description === "function" ? description({ context }) : description;
	} catch (error) {
		return refuseOption(`${field}.description failed: ${describeError(error)}. Its context comes from toolsContext`);
	}
}

/** Keeps a schema that refers to itself from being followed without end. */
const DEEPEST_UNION = 8;

/**
 * Providers refuse the whole request for one tool with `anyOf`, `oneOf` or `allOf` at the top. The model is shown one
 * object with every branch's properties, and the tool still checks its input by the real schema.
 */
function flatten(schema: JSONSchema7, root: JSONSchema7, depth: number): JSONSchema7 {
	const { anyOf, oneOf, allOf, ...rest } = schema;
	if (!(anyOf ?? oneOf ?? allOf)) return schema;
	const open = (branches: JSONSchema7Definition[] = []): JSONSchema7[] =>
		depth < DEEPEST_UNION ? branches.map((branch) => flatten(resolve(branch, root), root, depth + 1)) : [];
	const choices = open([...(anyOf ?? []), ...(oneOf ?? [])]).filter(({ type = "object" }) => type === "object");
	const musts = [rest, ...open(allOf)];
	if (choices.length === 0 && (anyOf ?? oneOf) && rest.type !== "object") return schema;
	const inAll =
		choices[0]?.required?.filter((name: string) => choices.every(({ required }) => required?.includes(name))) ?? [];
	const required = [...new Set([...musts.flatMap(({ required = [] }) => required), ...inAll])];
	const forms = new Set(choices.map(({ required = [] }) => `(${required.join(", ")})`));
	const description = [rest.description, forms.size > 1 && `Give one of: ${[...forms].join(", ")}.`].filter(Boolean);
	return {
		...rest,
		type: "object",
		properties: mergeProperties([...musts, ...choices]),
		...(required.length > 0 && { required }),
		...(description.length > 0 && { description: description.join(" ") }),
	};
}

function resolve(branch: JSONSchema7Definition, root: JSONSchema7): JSONSchema7 {
	if (typeof branch !== "object") return {};
	const [, group, name = ""] = /^#\/(\$defs|definitions)\/(.+)$/.exec(branch.$ref ?? "") ?? [];
	const target = group ? root[group as "definitions"]?.[name] : undefined;
	return typeof target === "object" ? target : branch;
}

function mergeProperties(schemas: JSONSchema7[]): JSONSchema7["properties"] {
	const variants = new Map<string, Map<string, JSONSchema7Definition>>();
	for (const [name, property] of schemas.flatMap(({ properties = {} }) => Object.entries(properties))) {
		variants.set(name, (variants.get(name) ?? new Map()).set(JSON.stringify(property), property));
	}
	return Object.fromEntries(
		Array.from(variants, ([name, byText]) => {
			const anyOf = [...byText.values()];
			return [name, anyOf.length === 1 ? (anyOf[0] as JSONSchema7) : { anyOf }];
		}),
	);
}

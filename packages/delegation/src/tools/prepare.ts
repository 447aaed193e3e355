import type { JSONSchema7, JSONSchema7Definition, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import type { Tool as SdkTool } from "@ai-sdk/provider-utils";
import { refuseOption } from "../setup/error.js";
import { type ReadySchema, readSchema } from "../setup/schema.js";
import type { AnyTool, Tool } from "./tool.js";

type GivenTool = Tool & Pick<SdkTool, "toModelOutput" | "strict" | "inputExamples" | "providerOptions">;

export interface ReadyTool {
	given: GivenTool;
	definition: LanguageModelV3FunctionTool;
	check: ReadySchema["check"];
}

export function prepareTool(name: string, tool: AnyTool): ReadyTool {
	const given = tool as GivenTool;
	const field = `tools.${name}.inputSchema`;
	const { jsonSchema, check } = readSchema(given.inputSchema, field, given.jsonSchema);
	const inputSchema = flatten(jsonSchema, jsonSchema, 0);
	if (!given.jsonSchema && inputSchema.type !== "object") {
		refuseOption(`${field}: providers take only an object as a tool's input`);
	}
	const { description, strict, inputExamples, providerOptions } = given;
	const extras = { strict, inputExamples, providerOptions } as Partial<LanguageModelV3FunctionTool>;
	return { given, check, definition: { type: "function", name, description, inputSchema, ...extras } };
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

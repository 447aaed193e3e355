import type { JSONSchema7 } from "@ai-sdk/provider";
import { asSchema, type FlexibleSchema, type ValidationResult } from "@ai-sdk/provider-utils";
import * as z from "zod";
import { describeError, describeIssues, refuseOption } from "./error.js";
import type { OutputSchema, SdkOutput } from "./sdk-types.js";

type Checked = { value: unknown; problem?: undefined } | { problem: string };

/** A caller's schema, of whatever library. */
export interface ReadySchema {
	jsonSchema: JSONSchema7 | PromiseLike<JSONSchema7>;
	/** Left out for a bare JSON Schema. */
	check?: (value: unknown) => Promise<Checked>;
}

/** `shown` is what the model sees in place of the schema's own JSON Schema. */
export function readSchema(
	schema: object,
	field: string,
	shown?: JSONSchema7,
): ReadySchema & { jsonSchema: JSONSchema7 } {
	const given = schema as FlexibleSchema;
	try {
		const zod = "safeParseAsync" in given ? (given as unknown as z.ZodType) : undefined;
		const validate = zod ? (value: unknown) => parseWithZod(zod, value) : asSchema(given).validate;
		const jsonSchema = shown ?? toJsonSchema(given);
		return { jsonSchema, check: validate && (async (value) => describe(await validate(value))) };
	} catch (error) {
		return refuseOption(`${field}: expected a zod schema, or another that the AI SDK takes (${describeError(error)})`);
	}
}

/** Undefined where any text will do. */
export function readOutput(given: OutputSchema | undefined, field: string): ReadySchema | undefined {
	if (!given || !("parseCompleteOutput" in given)) return given && readSchema(given, field);
	return given.name === "text" ? undefined : fromSdkOutput(given);
}

function fromSdkOutput(output: SdkOutput): ReadySchema {
	const jsonSchema = Promise.resolve(output.responseFormat).then((format) => {
		const { $schema: _, ...schema } = (format as { schema?: JSONSchema7 }).schema ?? {};
		return schema;
	});
	// The job that awaits it reports a failure, and that may be later.
	jsonSchema.catch(() => {});
	const check = (value: unknown): Promise<Checked> =>
		output.parseCompleteOutput({ text: JSON.stringify(value) }, {} as never).then(
			(parsed) => ({ value: parsed }),
			(error) =>
				describe({ success: false, error: error.cause?.cause?.issues ? error.cause.cause : (error.cause ?? error) }),
		);
	return { jsonSchema, check };
}

function toJsonSchema(given: FlexibleSchema): JSONSchema7 {
	const options = { io: "input", target: "draft-7", unrepresentable: "any" } as const;
	const json = "_zod" in given ? z.toJSONSchema(given, options) : asSchema(given).jsonSchema;
	if ("then" in json) throw new Error("its JSON Schema is a promise, so await that first");
	const { $schema: _, ...rest } = json;
	return rest as JSONSchema7;
}

async function parseWithZod(schema: z.ZodType, value: unknown): Promise<ValidationResult<unknown>> {
	const parsed = await schema.safeParseAsync(value);
	return parsed.success ? { success: true, value: parsed.data } : parsed;
}

function describe(result: ValidationResult<unknown>): Checked {
	if (result.success) return { value: result.value };
	return {
		problem: "issues" in result.error ? describeIssues(result.error as z.ZodError) : describeError(result.error),
	};
}

import * as z from "zod";

/** Input that cannot be planned from. The message names the field, the cause and the remedy. */
export class PlannerInputError extends Error {
	override readonly name = "PlannerInputError";
}

export function checkInput<Data>(schema: z.ZodType<Data>, input: unknown): Data {
	const parsed = schema.safeParse(input);
	if (parsed.success) return parsed.data;
	throw new PlannerInputError(z.prettifyError(parsed.error));
}

/** Something that the reader of a result should know. */
export interface Warning {
	code: string;
	message: string;
}

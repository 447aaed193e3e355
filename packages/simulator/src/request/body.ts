import type { IncomingMessage } from "node:http";
import readRawBody from "raw-body";
import type * as z from "zod";
import { ApiError } from "../api-error.js";

const MAX_BODY_BYTES = 32 * 1024 * 1024;

export async function readJson(request: IncomingMessage): Promise<unknown> {
	try {
		return JSON.parse(await readRawBody(request, { limit: MAX_BODY_BYTES, encoding: "utf8" }));
	} catch (error) {
		if ((error as { status?: number }).status === 413) throw new ApiError(413, "The request is larger than 32 MB.");
		throw new ApiError(400, `The request body is not JSON: ${(error as Error).message}`);
	}
}

export function parseBody<Body>(schema: z.ZodType<Body>, json: unknown): Body {
	const parsed = schema.safeParse(json);
	if (parsed.success) return parsed.data;
	throw new ApiError(400, parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
}

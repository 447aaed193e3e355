import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { hasZodFastifySchemaValidationErrors } from "fastify-type-provider-zod";
import { type ApiError, apiErrorSchema } from "../api.js";
import { notFound, Refusal } from "../errors.js";
import { isDiskFull, isOutage } from "../store/database.js";

export const BODY_BYTES = 2 * 1024 * 1024;
export const ERROR_RESPONSES = { "4xx": apiErrorSchema, "5xx": apiErrorSchema };

export function errorBody({ code, message, details: { param, shortfall } }: Refusal): ApiError {
	return { error: { code, message, param, shortfall } };
}

export function refuse(error: FastifyError | Refusal, request: FastifyRequest, reply: FastifyReply): void {
	const refusal = asRefusal(error, request);
	if (refusal.code === "internal") request.log.error({ err: error }, "request failed");
	if (refusal.code === "unauthorized") reply.header("www-authenticate", "Bearer");
	const { retryAfterSeconds } = refusal.details;
	if (retryAfterSeconds !== undefined) reply.header("retry-after", Math.ceil(retryAfterSeconds));
	// OpenAI's clients would otherwise pay for a failed run twice more, or keep asking until midnight.
	if (refusal.code === "run_failed" || refusal.code === "budget_spent") reply.header("x-should-retry", "false");
	// Fastify would hang up, and a client that is still sending would get a reset in place of the reason.
	if (refusal.code === "too_large") reply.removeHeader("connection");
	reply.code(refusal.statusCode).type("application/json").send(errorBody(refusal));
}

function asRefusal(error: FastifyError | Refusal, request: FastifyRequest): Refusal {
	if (error instanceof Refusal) return error;
	if (hasZodFastifySchemaValidationErrors(error)) {
		if (error.validationContext === "params") return notFound(request.url.includes("/runs/") ? "run" : "conversation");
		const [issue] = error.validation;
		const param = issue?.instancePath.slice(1).replaceAll("/", ".") || error.validationContext;
		const tooLarge = issue?.keyword === "too_big" && param === "text";
		return new Refusal(tooLarge ? "too_large" : "invalid_request", `${param}: ${issue?.message}.`, { param });
	}
	if (isOutage(error)) {
		const message = isDiskFull(error)
			? "The server's disk is full, so nothing can be stored. Tell whoever runs it."
			: "The database is unavailable. Try again shortly.";
		return new Refusal("database_unavailable", message, { retryAfterSeconds: 1 });
	}
	if (error.statusCode === 413) return new Refusal("too_large", `The body is over the limit of ${BODY_BYTES} bytes.`);
	if (error.statusCode === 415) {
		const message = "content-type: Send the body as application/json.";
		return new Refusal("invalid_request", message, { param: "content-type" });
	}
	if (error.statusCode !== undefined && error.statusCode < 500) {
		const param = error.code?.startsWith("FST_ERR_CTP") ? "body" : undefined;
		return new Refusal("invalid_request", `${error.message}.`, { param });
	}
	return new Refusal("internal", `The server failed on this request. Its log has the cause, under ${request.id}.`);
}

import type { IncomingMessage, ServerResponse } from "node:http";
import { ApiError } from "./api-error.js";
import { anthropicApi, countPrompt } from "./apis/anthropic/api.js";
import type { Api } from "./apis/api.js";
import { chatApi, geminiChatApi } from "./apis/chat/api.js";
import { GEMINI_PATH, geminiApi } from "./apis/gemini/api.js";
import { createResponsesApi } from "./apis/responses/api.js";
import type { Settings } from "./options.js";
import type { SimRequest } from "./policy.js";
import { readJson } from "./request/body.js";
import { sendJson } from "./response/send.js";
import type { ModelService } from "./service.js";

const COUNT_PATH = "/v1/messages/count_tokens";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** The handler never rejects. */
export function createRoutes(service: ModelService, settings: Settings): Handler {
	const quirks = new Set(settings.quirks);
	const apis = new Map<string, Api>([
		["/v1/messages", anthropicApi],
		[COUNT_PATH, anthropicApi],
		["/v1/responses", createResponsesApi()],
		["/v1/chat/completions", chatApi],
		["/v1beta/openai/chat/completions", geminiChatApi],
	]);
	return async (request, response) => {
		const asked = request.url?.split("?")[0] ?? "";
		const path = settings.optionalV1 && apis.has(`/v1${asked}`) ? `/v1${asked}` : asked;
		const api = GEMINI_PATH.test(path) ? geminiApi : apis.get(path);
		const headers = request.headers as SimRequest["headers"];
		const left = new AbortController();
		response.once("close", () => response.writableEnded || left.abort());
		try {
			if (!api || request.method !== "POST")
				throw new ApiError(404, `The simulator does not serve ${request.method} ${path}.`);
			const json = await readJson(request);
			checkKey(headers, settings.apiKey);
			if (path === COUNT_PATH) sendJson(response, 200, countPrompt(json, settings.profile.bytesPerToken));
			else await service.handle(api, { json, path, headers, quirks }, response, left.signal);
		} catch (error) {
			fail(response, api ?? anthropicApi, error instanceof ApiError ? error : new ApiError(500, String(error)));
		}
	};
}

/** It quotes the key that it refuses, as some gateways do, so that a test can see a client leak it. */
function checkKey(headers: SimRequest["headers"], apiKey: string | undefined): void {
	const given = headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization?.replace(/^Bearer /, "");
	if (apiKey !== undefined && given !== apiKey)
		throw new ApiError(401, `Invalid API key: ${given ?? "none"}`, { code: "invalid_api_key" });
}

function fail(response: ServerResponse, api: Api, error: ApiError): void {
	if (response.headersSent) return void response.destroy();
	const { retryAfterSeconds } = error.details;
	if (retryAfterSeconds !== undefined) response.setHeader("retry-after", retryAfterSeconds);
	sendJson(response, error.status, api.errorBody(error));
}

import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { Readable } from "node:stream";
import type { LanguageModelV3, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { createParser } from "eventsource-parser";

type Part = LanguageModelV3StreamPart;

const SILENCE_MS = 300_000;

/**
 * An Anthropic model whose text skips the provider's chain of web streams, which costs more CPU for each chunk than
 * all else that this server does with it. The provider still gets every other event, and each block's first text.
 */
export function withTextShortcut(modelUsing: (customFetch: typeof fetch) => LanguageModelV3): LanguageModelV3 {
	const plain = modelUsing(fetch);
	return {
		specificationVersion: "v3",
		provider: plain.provider,
		modelId: plain.modelId,
		supportedUrls: plain.supportedUrls,
		doGenerate: (options) => plain.doGenerate(options),
		async doStream(options) {
			const call = new Call();
			const result = await modelUsing((url, init) => call.fetch(String(url), init)).doStream(options);
			return { ...result, stream: call.merge(result.stream) };
		},
	};
}

class Call {
	#response: IncomingMessage | undefined;
	#output: ReadableStreamDefaultController<Part> | undefined;
	/** Text chunks that the provider has been given and has not yet passed on. Nothing may overtake them. */
	#inProvider = 0;
	#lastWasText = false;
	#textId = "";

	async fetch(url: string, init: RequestInit = {}): Promise<Response> {
		const response = await post(url, init);
		this.#response = response;
		const body = response.statusCode === 200 ? this.#forProvider(response) : Readable.toWeb(response);
		const headers = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
		return new Response(body, { status: response.statusCode, statusText: response.statusMessage, headers });
	}

	merge(fromProvider: ReadableStream<Part>): ReadableStream<Part> {
		const reader = fromProvider.getReader();
		return new ReadableStream({
			pull: async (output) => {
				const { done, value } = await reader.read().catch((error) => {
					this.#output = undefined;
					throw error;
				});
				if (done) return output.close();
				output.enqueue(value);
				if (value.type !== "text-delta") return;
				this.#output = output;
				this.#textId = value.id;
				this.#inProvider -= 1;
			},
			cancel: () => {
				this.#output = undefined;
				this.#response?.destroy();
			},
		});
	}

	#forProvider(response: IncomingMessage): ReadableStream<Uint8Array> {
		const start = (provider: ReadableStreamDefaultController<Uint8Array>): void => {
			const parser = createParser({
				onEvent: ({ data }) => {
					if (response.destroyed || this.#tookShortcut(data)) return;
					provider.enqueue(Buffer.from(`data: ${data.replaceAll("\n", "\ndata: ")}\n\n`));
				},
			});
			response.setEncoding("utf8").on("data", parser.feed);
			response.on("end", () => provider.close()).on("error", (error) => provider.error(error));
		};
		return new ReadableStream({ start, cancel: () => void response.destroy() });
	}

	#tookShortcut(data: string): boolean {
		const delta = textIn(data);
		if (delta !== undefined && this.#lastWasText && this.#inProvider === 0 && this.#output) {
			this.#output.enqueue({ type: "text-delta", id: this.#textId, delta });
			return true;
		}
		this.#lastWasText = delta !== undefined;
		if (this.#lastWasText) this.#inProvider += 1;
		return false;
	}
}

/** Anything odd is left for the provider to judge. */
function textIn(data: string): string | undefined {
	try {
		const { type, delta } = JSON.parse(data);
		const isText = type === "content_block_delta" && delta.type === "text_delta" && typeof delta.text === "string";
		return isText ? delta.text : undefined;
	} catch {
		return undefined;
	}
}

/** Fails as `fetch` does, since that is how the provider tells a call that may be retried. */
function post(url: string, { headers, body, signal }: RequestInit): Promise<IncomingMessage> {
	return new Promise((resolve, reject) => {
		const options = { method: "POST", headers: Object.fromEntries(new Headers(headers)), timeout: SILENCE_MS };
		const request = (url.startsWith("https:") ? httpsRequest : httpRequest)(
			url,
			{ ...options, signal: signal ?? undefined },
			resolve,
		);
		request.on("timeout", () => request.destroy(new Error(`The model sent nothing for ${SILENCE_MS / 1000} s`)));
		request.on("error", (cause) => reject(signal?.aborted ? signal.reason : new TypeError("fetch failed", { cause })));
		request.end(body);
	});
}

import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { randomLcg, randomLogNormal } from "d3-random";
import { ApiError } from "./api-error.js";
import { type LedgerEntry, noUsage } from "./billing/ledger.js";
import { PrefixCache } from "./billing/prefix-cache.js";
import { listPrefixes } from "./billing/prefixes.js";
import type { Settings } from "./options.js";
import type { Answer, Fault, Policy, SimRequest } from "./policy.js";
import { type MessageBody, messageSchema, parseBody, readJson } from "./request/body.js";
import { readConversation } from "./request/conversation.js";
import { composeOutput, newId, SIMULATED_ID_PREFIX } from "./response/output.js";
import { startPace } from "./response/pace.js";
import { sendStream, sendWhole } from "./response/send.js";

interface Exchange {
	response: ServerResponse;
	body: MessageBody;
	view: SimRequest;
	entry: LedgerEntry;
	signal: AbortSignal;
}

/** `POST /v1/messages`. */
export class MessagesRoute {
	readonly #cache: PrefixCache;
	readonly #noise: () => number;
	readonly #faults: ReadonlySet<Fault>;
	readonly #wireFaults: Fault[];
	#requests = 0;

	constructor(
		private readonly policy: Policy,
		private readonly settings: Settings,
		private readonly bill: (entry: LedgerEntry) => void,
	) {
		this.#cache = new PrefixCache(settings.profile.minCacheTokens);
		this.#noise = randomLogNormal.source(randomLcg(settings.seed))(0, settings.profile.noise);
		this.#faults = new Set(settings.faults);
		this.#wireFaults = settings.faults.filter((fault) => fault === "overloaded" || fault === "cut-stream");
	}

	async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
		const left = new AbortController();
		response.once("close", () => response.writableEnded || left.abort());
		const json = await readJson(request);
		const body = parseBody(messageSchema, json);
		const headers = request.headers as SimRequest["headers"];
		const view = { ...readConversation(body), headers, faults: this.#faults, body: json };
		const entry = openEntry(view);
		try {
			entry.status = await this.#respond({ response, body, view, entry, signal: left.signal });
		} catch (error) {
			if (!left.signal.aborted) {
				entry.status = "error";
				entry.http_status = error instanceof ApiError ? error.status : 500;
				throw error;
			}
		} finally {
			this.bill({ ...entry, ended_at: Date.now() });
		}
		response.end();
	}

	async #respond({ response, body, view, entry, signal }: Exchange): Promise<"completed" | "cut"> {
		signal.throwIfAborted();
		const { profile, speed } = this.settings;
		const prefixes = listPrefixes(body, profile.bytesPerToken);
		const fault = this.#nextWireFault();
		if (fault === "overloaded") throw new ApiError(529, "Overloaded (a simulated fault)");
		const quote = this.#cache.quote(prefixes);
		const pace = startPace(profile, quote.usage, this.#noise() / speed, signal);
		// A policy may hold its reply back for ever, which must not keep an abandoned request open.
		const answer = await Promise.race([this.#ask(view), once(signal, "abort").then((): Answer => ({}))]);
		const output = composeOutput(answer, body.max_tokens, profile.bytesPerToken);
		const cut = fault === "cut-stream" || answer.cut === true;
		await (body.stream ? sendStream : sendWhole)({ response, entry, quote, output, pace, cut });
		return cut ? "cut" : "completed";
	}

	async #ask(view: SimRequest): Promise<Answer> {
		// A 400, because clients would retry a 500 and bury the policy's bug under their backoff.
		const reply = await (async () => this.policy(view))().catch((error: unknown) => {
			throw new ApiError(400, `The simulator's policy failed: ${String(error)}`);
		});
		if (!("error" in reply)) return reply;
		const { status, message = "A simulated error", retryAfterSeconds } = reply.error;
		throw new ApiError(status, message, retryAfterSeconds);
	}

	/** Wire faults take turns when several are on. */
	#nextWireFault(): Fault | undefined {
		const turn = this.#requests++ / this.settings.faultEvery;
		return Number.isInteger(turn) ? this.#wireFaults[turn % this.#wireFaults.length] : undefined;
	}
}

/** A request counts as aborted and free until it gets further. */
function openEntry({ model, headers }: SimRequest): LedgerEntry {
	const now = Date.now();
	return {
		id: newId(SIMULATED_ID_PREFIX),
		model,
		agent_id: headers["x-claude-code-agent-id"] ?? null,
		status: "aborted",
		http_status: null,
		started_at: now,
		ended_at: now,
		usage: noUsage(),
	};
}

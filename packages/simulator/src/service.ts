import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { randomLcg, randomLogNormal } from "d3-random";
import { ApiError, refuse } from "./api-error.js";
import type { Api, Call, Incoming } from "./apis/api.js";
import { type LedgerEntry, noUsage } from "./billing/ledger.js";
import { PrefixCache } from "./billing/prefix-cache.js";
import { countTokens, listPrefixes, type Prefix } from "./billing/prefixes.js";
import type { Settings } from "./options.js";
import type { Answer, Fault, Policy, Search, SimRequest } from "./policy.js";
import { composeOutput, newId } from "./response/output.js";
import { startPace } from "./response/pace.js";
import { sendStream, sendWhole } from "./response/send.js";

interface Exchange {
	api: Api;
	call: Call;
	view: SimRequest;
	prefixes: Prefix[];
	entry: LedgerEntry;
	response: ServerResponse;
	signal: AbortSignal;
}

/** Answers a model call of any API: asks the policy, takes its time, and bills. */
export class ModelService {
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

	/** `signal` says that the client has left. */
	async handle(api: Api, incoming: Incoming, response: ServerResponse, signal: AbortSignal): Promise<void> {
		const call = api.read(incoming);
		const { model, conversation } = call;
		const prefixes = listPrefixes(model, call.parts, this.settings.profile.bytesPerToken);
		const maxTokens = this.#admit(api, call, prefixes.at(-1)?.tokens ?? 0);
		const { headers, json: body } = incoming;
		const view = { ...conversation, api: api.name, model, maxTokens, headers, faults: this.#faults, body };
		const entry = openEntry(api, call);
		let staysOpen = false;
		try {
			staysOpen = await this.#respond({ api, call, view, prefixes, entry, response, signal });
		} catch (error) {
			if (!signal.aborted) {
				entry.status = "error";
				entry.http_status = error instanceof ApiError ? error.status : 500;
				throw error;
			}
		} finally {
			this.bill({ ...entry, ended_at: Date.now() });
		}
		if (!staysOpen) response.end();
	}

	/** Refuses what does not fit the model, and says how much it may write. */
	#admit(api: Api, { model, limits, maxTokens }: Call, promptTokens: number): number {
		const { models, limits: chosen } = this.settings;
		const { contextTokens = limits.contextTokens, outputTokens = limits.outputTokens } = chosen;
		if (models && !models.includes(model))
			throw new ApiError(404, `model: ${model} does not exist`, { code: "model_not_found" });
		if (maxTokens !== undefined && maxTokens > outputTokens)
			refuse(`max_tokens: ${maxTokens} > ${outputTokens}, which is the maximum number of output tokens for ${model}`);
		if (promptTokens > contextTokens) throw api.tooLong(promptTokens, contextTokens);
		return maxTokens ?? outputTokens;
	}

	/** Resolves to whether the connection is to be left open. */
	async #respond({ api, call, view, prefixes, entry, response, signal }: Exchange): Promise<boolean> {
		signal.throwIfAborted();
		const { profile, speed } = this.settings;
		const fault = this.#nextWireFault();
		if (fault === "overloaded")
			throw new ApiError(api.name === "anthropic" ? 529 : 503, "Overloaded (a simulated fault)");
		const quote = this.#cache.quote(prefixes, call.billsCacheWrites);
		const pace = startPace(profile, quote.usage, this.#noise() / speed, signal);
		// A policy may hold its reply back for ever, which must not keep an abandoned request open.
		const answer = await Promise.race([this.#ask(view), once(signal, "abort").then((): Answer => ({}))]);
		const quirks = new Set([...this.settings.quirks, ...(answer.quirks ?? [])]);
		const output = composeOutput(answer, view.maxTokens, {
			bytesPerToken: profile.bytesPerToken,
			callIdPrefix: api.idPrefixes.toolCall,
			stringArrays: quirks.has("string-arrays"),
		});
		const searches = answer.searches?.slice(0, call.maxSearches ?? 0) ?? [];
		const searchTokens = countRereading(prefixes.at(-1)?.tokens ?? 0, searches, profile.bytesPerToken);
		const served = {
			serviceTier: answer.serviceTier ?? call.serviceTier ?? undefined,
			inferenceGeo: call.inferenceGeo ?? undefined,
		};
		const result = {
			id: entry.id,
			model: call.model,
			usage: quote.usage,
			searches,
			searchTokens,
			...served,
			output,
			quirks,
		};
		const cut = fault === "cut-stream" || answer.cut === true;
		await (call.stream ? sendStream : sendWhole)({ response, entry, call, result, quote, pace, cut, signal });
		entry.status = cut ? "cut" : "completed";
		return call.stream && !cut && quirks.has("stays-open");
	}

	async #ask(view: SimRequest): Promise<Answer> {
		// A 400, because clients would retry a 500 and bury the policy's bug under their backoff.
		const reply = await (async () => this.policy(view))().catch((error: unknown) =>
			refuse(`The simulator's policy failed: ${String(error)}`),
		);
		if (!("error" in reply)) return reply;
		const { status, message = "A simulated error", ...details } = reply.error;
		throw new ApiError(status, message, details);
	}

	/** Wire faults take turns when several are on. */
	#nextWireFault(): Fault | undefined {
		const turn = this.#requests++ / this.settings.faultEvery;
		return Number.isInteger(turn) ? this.#wireFaults[turn % this.#wireFaults.length] : undefined;
	}
}

/** After each search the model reads its prompt again, with all that was found so far. */
function countRereading(promptTokens: number, searches: Search[], bytesPerToken: number): number {
	let read = promptTokens;
	return searches.reduce((sum, { text }) => {
		read += countTokens(text, bytesPerToken);
		return sum + read;
	}, 0);
}

/** A request counts as aborted and free until it gets further. */
function openEntry({ idPrefixes }: Api, { model, agentId }: Call): LedgerEntry {
	const now = Date.now();
	return {
		id: newId(idPrefixes.response),
		model,
		agent_id: agentId ?? null,
		status: "aborted",
		http_status: null,
		started_at: now,
		ended_at: now,
		usage: noUsage(),
	};
}

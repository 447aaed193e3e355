import type { LanguageModelV3StreamResult, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Agent } from "../agents/agent.js";
import type { Halt } from "../run/stop.js";
import { type Failure, idleFailure, readFailure } from "./failure.js";
import { type CallListener, type Prose, Response, type ResponseListener } from "./response.js";
import type { Watched } from "./watchdog.js";

export interface Order {
	requestId: string;
	outputCap: number;
	note: string | undefined;
	idleSeconds: number;
	calls: CallListener | undefined;
}

/** How long a connection may stay open after the reply's end: with its usage in, and with that still to come. */
const LINGER_MS = 200;
const LINGER_FOR_USAGE_MS = 2000;

/** One request on the wire. It ends when the reply does, the model falls silent or the agent stops, whatever the provider does. */
export class Exchange implements ResponseListener, Watched {
	readonly response: Response = new Response(this);
	readonly calls: CallListener | undefined;
	readonly #agent: Agent;
	readonly #order: Order;
	readonly #controller = new AbortController();
	readonly #sentAt = performance.now();
	#isStreaming = false;
	#settle: ((failure: Failure | undefined) => void) | undefined;
	#forgetStop: (() => void) | undefined;

	constructor(agent: Agent, order: Order) {
		this.#agent = agent;
		this.#order = order;
		this.calls = order.calls;
	}

	get progress(): number {
		return this.response.progress;
	}

	send(): Promise<Failure | undefined> {
		return new Promise((settle) => {
			const { run, stop } = this.#agent;
			this.#settle = settle;
			if (stop.reason) return this.#end(readFailure(stop.reason.error, false));
			this.#forgetStop = stop.listen(({ error }: Halt) => this.#cut(error, true));
			run.watchdog.watch(this);
			this.#stream();
		});
	}

	onBegin(): void {
		const { profile, run } = this.#agent;
		profile.model.firstTokenMs = performance.now() - this.#sentAt;
		run.gate.noteResponse();
		this.#agent.onResponse?.();
	}

	onText(text: string): void {
		this.#agent.run.emitText(this.#agent.id, this.#order.requestId, text);
	}

	onReasoning({ provider_metadata }: Prose, part: number, text: string): void {
		const { run, id, parent } = this.#agent;
		const delta = { type: "reasoning.delta", request_id: this.#order.requestId, part, text } as const;
		// A page shows the root's reasoning, and sends it back with its signature.
		if (text) run.emit(id, delta);
		else if (!parent) run.emit(id, { ...delta, provider_metadata });
	}

	onUnsupported(what: string): void {
		const { run, id, profile } = this.#agent;
		run.warn(id, "unsupported", `The provider of "${profile.model.id}" left out what it does not support: ${what}`);
	}

	onSilence(ms: number): void {
		const { ending, isCountFinal } = this.response;
		const { idleSeconds } = this.#order;
		const isIdle = ms >= idleSeconds * 1000;
		if (ending && (isIdle || ms >= (isCountFinal ? LINGER_MS : LINGER_FOR_USAGE_MS)))
			this.#cut(this.#unfinished(), true);
		else if (isIdle) this.#hangUp(idleFailure(idleSeconds));
	}

	#stream(): void {
		new Promise<LanguageModelV3StreamResult>((resolve) => resolve(this.#call()))
			.then(({ stream }) => {
				this.#isStreaming = true;
				return this.response.read(stream);
			})
			.then(
				() => this.#end(this.response.stopReason ? undefined : readFailure(this.#unfinished(), true)),
				(error) => this.#cut(error, this.#isStreaming),
			);
	}

	#call(): PromiseLike<LanguageModelV3StreamResult> {
		const { conversation, profile } = this.#agent;
		const { api, settings } = profile.model;
		if (settings?.reasoning && api.specificationVersion === "v3") {
			this.onUnsupported("reasoning, which needs a provider for AI SDK 7");
		}
		return api.doStream({
			prompt: conversation.prompt(this.#order.note),
			tools: profile.definitions.length > 0 ? profile.definitions : undefined,
			maxOutputTokens: this.#order.outputCap,
			providerOptions: profile.providerOptions as SharedV3ProviderOptions | undefined,
			includeRawChunks: true,
			abortSignal: this.#controller.signal,
			...settings,
		});
	}

	#unfinished(): string {
		const { raw, unified } = this.response.ending ?? {};
		const word = raw ?? unified;
		return `The response ended before it was complete${word ? `, with the reason "${word}"` : ""}.`;
	}

	/** A connection that breaks or is closed after the reply's end has lost nothing. */
	#cut(error: unknown, wasAccepted: boolean): void {
		if (!this.#settle) return;
		const isWhole = this.response.stopReason !== undefined;
		if (isWhole) this.response.completeCalls();
		this.#hangUp(isWhole ? undefined : readFailure(error, wasAccepted));
	}

	#hangUp(failure: Failure | undefined): void {
		this.#end(failure);
		this.response.close();
		this.#controller.abort();
	}

	#end(failure: Failure | undefined): void {
		if (!this.#settle) return;
		this.#forgetStop?.();
		this.#agent.run.watchdog.forget(this);
		this.#agent.callMs += performance.now() - this.#sentAt;
		this.#settle(failure);
		this.#settle = undefined;
	}
}

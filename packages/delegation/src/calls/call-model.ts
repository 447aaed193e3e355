import type { Agent } from "../agents/agent.js";
import { readNews } from "../agents/news.js";
import type { Reply, WrapUp } from "../agents/reply.js";
import type { EarlyStart } from "../delegate/early-start.js";
import type { Halt } from "../run/stop.js";
import { attempt, type Terms } from "./attempt.js";
import type { Reservation } from "./budget.js";
import { backoffMs, type Failure } from "./failure.js";
import type { Applicant, Wait } from "./gate.js";
import { nextQuote, reportShortfall, wrapUpForBudget, wrapUpForTurns } from "./limit-reached.js";
import type { Quote } from "./quote.js";

export interface Turn {
	/** The agent is told so, and is to answer. */
	isLast: boolean;
	early: EarlyStart | undefined;
}

/** Gets an agent's next reply, through the tree's queue and budget, and through as many retries as it takes. */
export async function callModel(agent: Agent, turn: Turn): Promise<Reply | Halt> {
	const { gate, activity } = agent.run;
	const caller = new Caller(agent);
	activity.begin();
	try {
		if (agent.prefixCached) await awaitPrefix(agent, agent.prefixCached);
		for (;;) {
			const admission = await gate.enter(caller);
			if (typeof admission === "string") return caller.turnedAway();
			agent.begin();
			let ending: Reply | Failure;
			try {
				ending = await attempt(agent, admission, caller.terms(admission, turn));
			} finally {
				gate.leave(admission);
			}
			if (turn.early?.discarding) await turn.early.discarding;
			if ("content" in ending) return noteCut(agent, ending, admission);
			const halt = agent.stop.reason ?? (await caller.recover(ending));
			if (halt) return halt;
		}
	} finally {
		activity.end();
	}
}

async function awaitPrefix(agent: Agent, cached: Promise<void>): Promise<void> {
	agent.prefixCached = undefined;
	agent.wait({ cause: "prefix", until: null });
	await agent.stop.race(() => cached).catch(() => {});
}

function noteCut(agent: Agent, reply: Reply, { outputCap, quote }: Reservation): Reply {
	if (reply.stopReason === "length" && outputCap < quote.maxOutput)
		reply.cutBy = reportShortfall(agent, nextQuote(agent, 0));
	return reply;
}

/** One turn's place in the queue, and what its failed attempts have taught. */
class Caller implements Applicant {
	readonly #agent: Agent;
	#retries = 0;
	#idleSeconds: number;
	#unpriced: Halt | undefined;

	constructor(agent: Agent) {
		this.#agent = agent;
		this.#idleSeconds = agent.profile.limits.maxIdleSeconds;
	}

	get stop(): Agent["stop"] {
		return this.#agent.stop;
	}

	get isUnderway(): boolean {
		return this.#retries > 0 || this.#agent.isUnderway;
	}

	reserve(): Reservation | "wait" | "refused" {
		const agent = this.#agent;
		const { model } = agent.profile;
		if (agent.run.outages.has(model.api)) return "refused";
		// A message may have come while the call waited its turn.
		if (readNews(agent)) agent.conversation.beginTurn();
		if (model.refusesReasoning) agent.conversation.dropReasoning();
		const quote = nextQuote(agent, 0);
		const isBounded = quote.isPriced || agent.run.settings.limits.maxTokens !== undefined;
		return isBounded ? agent.budget.reserve(quote, agent.payer) : this.#refuseUnpriced(quote);
	}

	/** Its price was known at the start, and is not for a prompt this long or for the tier that it was served on. */
	#refuseUnpriced({ promptTokens }: Quote): "refused" {
		const why = this.#agent.profile.model.explainUnpriced(promptTokens);
		const error = `The call cannot be held to maxUsd: ${why}. Give its prices, or set maxTokens.`;
		this.#unpriced = { status: "failed", error, code: "unpriced_model" };
		return "refused";
	}

	onWait(wait: Wait): void {
		this.#agent.wait(wait);
	}

	turnedAway(): Halt {
		const agent = this.#agent;
		return (
			agent.stop.reason ??
			this.#unpriced ??
			agent.run.outages.get(agent.profile.model.api) ??
			reportShortfall(agent, nextQuote(agent, 0))
		);
	}

	terms({ quote }: Reservation, { isLast, early }: Turn): Terms {
		const agent = this.#agent;
		let wrapUp: WrapUp | undefined;
		if (isLast) wrapUp = wrapUpForTurns(agent);
		else if (agent.conversation.hasReplies && agent.budget.isNearlySpent(quote, agent.payer)) {
			wrapUp = wrapUpForBudget(agent, quote);
		}
		return { wrapUp, idleSeconds: this.#idleSeconds, early: wrapUp ? undefined : early };
	}

	/** Makes ready for another attempt, or says why there is none. */
	async recover(failure: Failure): Promise<Halt | undefined> {
		const agent = this.#agent;
		const { run, profile, conversation } = agent;
		const { code, message: detail } = failure;
		if (code === "reasoning_refused") profile.model.refusesReasoning = true;
		if ((code === "reasoning_refused" || code === "reasoning_stale") && conversation.dropReasoning()) {
			run.warn(
				agent.id,
				"reasoning-dropped",
				`"${profile.model.id}" refused earlier reasoning, so it is sent without.`,
			);
			agent.wait({ cause: "retry", until: Date.now(), detail });
			return undefined;
		}
		const waitMs = backoffMs(failure, this.#retries, profile.limits.firstRetrySeconds * 1000);
		const hasTime = waitMs < run.msLeft;
		const cooldown = failure.throttled && hasTime ? run.gate.coolDown(waitMs, detail) : undefined;
		if (failure.throttled && failure.retryAfterMs >= run.msLeft) return declareOutage(agent, failure);
		if (!failure.retryable || this.#retries >= profile.limits.maxRetries || !hasTime) {
			const attempts = this.#retries > 0 ? ` ${this.#retries + 1} times` : "";
			return { status: "failed", error: `The call to ${profile.model.id} failed${attempts}: ${detail}`, code };
		}
		if (code === "idle") this.#idleSeconds *= 2;
		const retry = ++this.#retries;
		agent.wait({ cause: "retry", until: Math.ceil(Date.now() + waitMs), ...cooldown, detail, retry });
		if (!cooldown) await agent.stop.sleep(waitMs);
		return undefined;
	}
}

/** A cooldown that would outlast the run. Nobody calls that model again, and agents on other models go on. */
function declareOutage({ run, profile: { model } }: Agent, { message, retryAfterMs, code }: Failure): Halt {
	const wait = `It asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s, which is more than the run has left (maxSeconds).`;
	const halt: Halt = { status: "failed", error: `The call to ${model.id} failed: ${message}. ${wait}`, code };
	run.outages.set(model.api, halt);
	return halt;
}

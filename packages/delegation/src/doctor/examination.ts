import { addSpend, foldEvents, NO_SPEND, type RunEvent, type RunTree, type Usage } from "@fanmeter/events";
import { createPricer, type PriceList, type Pricer, priceRun } from "@fanmeter/metering";
import { runAgent } from "../run-agent.js";
import type { RunOptions } from "../setup/options.js";
import type { Run, RunResult } from "../setup/result.js";
import type { Model } from "../setup/sdk-types.js";
import { explainEnd } from "./finding.js";

/** Small, so that a call's worst case fits a budget of cents, and a broken endpoint is soon found out. */
const LIMITS = { maxDepth: 0, maxAgents: 6, maxTurns: 6, maxOutputTokens: 3000, maxSummaryChars: 500, maxRetries: 1 };

const JOB_SECONDS = 180;
const UNPRICED_JOB_TOKENS = 100_000;

export interface DoctorOptions {
	/** For all checks together. The default is 0.5. */
	maxUsd?: number;
	prices?: PriceList;
	signal?: AbortSignal;
}

type Job = Omit<RunOptions, "model">;

interface Visit {
	result: RunResult;
	events: RunEvent[];
	tree: RunTree;
}

/** Runs the checks' jobs on one model, within one budget. */
export class Examination {
	/** The latest state of each run. */
	readonly #visits = new Map<string, Visit>();
	readonly #pricer: Pricer;
	readonly #isPriced: boolean;
	#refusal: { statusCode?: number } | undefined;

	constructor(
		readonly model: Model,
		private readonly options: DoctorOptions,
	) {
		this.#pricer = createPricer({ prices: options.prices });
		this.#isPriced = hasListedPrice(this.#pricer, model.modelId);
	}

	get events(): RunEvent[] {
		return [...this.#visits.values()].flatMap(({ events }) => events);
	}

	/** Runs a job that every agent is to complete. */
	async complete(job: Job): Promise<Visit> {
		const visit = await this.attempt(job);
		// A parent hears of a child's failure and carries on, so the cause is found at the last agent that failed.
		const failed = visit.tree.agents.findLast(({ status }) => status === "failed");
		if (failed) throw this.explain({ ...failed, status: "failed" });
		if (visit.result.status !== "completed") throw this.explain(visit.result);
		return visit;
	}

	/** Runs a job to whatever end. `watch` may stop it. */
	async attempt(job: Job, watch?: (event: RunEvent, run: Run) => void): Promise<Visit> {
		const { maxUsd = 0.5, prices, signal } = this.options;
		const events = [...(job.resumeFrom ?? [])];
		this.#visits.delete(events[0]?.run_id ?? "");
		const cap = this.#isPriced
			? { maxUsd: Math.max(0, maxUsd - (this.bill().cost_usd ?? 0)) }
			: { maxTokens: UNPRICED_JOB_TOKENS };
		this.#refusal = undefined;
		const run = runAgent({
			...job,
			model: this.#watchedModel(),
			prices,
			limits: { ...LIMITS, maxSeconds: JOB_SECONDS, ...cap, ...job.limits },
			signal: AbortSignal.any([signal, job.signal].filter((given) => given !== undefined)),
		});
		for await (const event of run) {
			events.push(event);
			watch?.(event, run);
		}
		const visit = { result: await run.result, events, tree: foldEvents(events) };
		this.#visits.set(visit.result.runId, visit);
		return visit;
	}

	explain(end: Pick<RunResult, "status" | "code" | "error">): Error {
		return explainEnd(end, this.#refusal);
	}

	bill(): { usage: Usage; cost_usd: number | null; exact: boolean } {
		const totals = [...this.#visits.values()].map(({ tree }) => priceRun(tree, this.#pricer).total);
		const { usage, cost_usd, exact, unpriced_requests } = totals.reduce(addSpend, NO_SPEND);
		return { usage, cost_usd: unpriced_requests > 0 || !this.#isPriced ? null : cost_usd, exact };
	}

	/** A run's result tells its failure in words, and a remedy needs the HTTP status. */
	#watchedModel(): Model {
		const doStream = async (options: never): Promise<unknown> => {
			try {
				return await this.model.doStream(options);
			} catch (error) {
				this.#refusal = error as { statusCode?: number };
				throw error;
			}
		};
		const { specificationVersion, provider, modelId } = this.model;
		return { specificationVersion, provider, modelId, doStream };
	}
}

/** The engine holds no limit in dollars on an estimate. */
export function hasListedPrice(pricer: Pricer, model: string): boolean {
	const rates = pricer.ratesFor({ model });
	return rates !== null && rates.estimate === undefined;
}

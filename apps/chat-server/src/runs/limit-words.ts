import type { RunEvent } from "@fanmeter/events";
import { formatLimit } from "@fanmeter/metering/figures";
import { type Config, snakeCase } from "../settings/config.js";
import type { Budget } from "../store/budget.js";
import type { Brief } from "../store/history.js";
import type { RunRow } from "../store/tables.js";
import { formatTokens } from "../turn/shortfall.js";

/**
 * Speaks of a run's limits by the config's keys. The engine knows them by its options' names, and does not know that
 * the end of the day's budget may have lowered a cap.
 */
export class LimitWords {
	readonly #limits: Config["limits"];
	readonly #requestCapsOutput: boolean;
	readonly #caps: Record<string, { amount: string; dailyKey: string | null } | undefined>;

	constructor({ allowance_usd, allowance_tokens }: RunRow, { run }: Budget, { limits }: Config, brief: Brief) {
		const tokens = allowance_tokens ?? limits.maxTokens ?? run.tokens;
		this.#limits = limits;
		this.#requestCapsOutput = (brief.maxOutputTokens ?? Infinity) < limits.maxOutputTokens;
		this.#caps = {
			maxUsd: { amount: formatLimit(allowance_usd), dailyKey: allowance_usd < run.usd ? "daily_budget_usd" : null },
			maxTokens: {
				amount: formatTokens(tokens),
				dailyKey: allowance_tokens !== null && tokens < run.tokens ? "daily_budget_tokens" : null,
			},
		};
	}

	readonly nameLimit = (code: string | undefined): string | null => {
		if (code === undefined || !(code in this.#limits)) return null;
		if (code === "maxOutputTokens" && this.#requestCapsOutput) return "max_completion_tokens";
		return this.#caps[code]?.dailyKey ?? `limits.${snakeCase(code)}`;
	};

	reword(event: RunEvent): RunEvent {
		if (event.type === "warning") return { ...event, message: this.#say(event.limit, event.message) };
		if (event.type === "request.aborted") return { ...event, reason: this.#say(undefined, event.reason) };
		if ((event.type !== "agent.finished" && event.type !== "run.finished") || !event.error) return event;
		const error = this.#say(event.code, event.error);
		if (event.type === "run.finished") return { ...event, error };
		return { ...event, error, summary: event.summary.replace(event.error, () => error) };
	}

	#say(code: string | undefined, given: string): string {
		// A failure may cite a limit that is not its code, as a model's silence does.
		const sentence = given.replace(/(?<=\()max[A-Z]\w+(?=\))/, (name) => this.nameLimit(name) ?? name);
		const key = this.nameLimit(code);
		if (code === undefined || key === null) return sentence;
		const cap = this.#caps[code];
		if (cap?.dailyKey)
			return `Work was cut short: only ${cap.amount} of the daily budget was left for this turn (${key}).`;
		if (cap) return `Work was cut short: going on could have passed the ${cap.amount} that one turn may use (${key}).`;
		return sentence.includes(key) ? sentence : `${sentence.replace(/\.$/, "")} (${key}).`;
	}
}

import type { RunTree, Spend } from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import { type Charge, spendOf, type Thread, UNATTRIBUTED } from "./charge.js";
import { priceRun } from "./priced-tree.js";

export interface RunBill {
	/** The source's own totals and dollars where it states them, and otherwise the sum of the run's requests. */
	total: Spend;
	by_thread: Record<Thread, Spend>;
	by_model: Record<string, Spend>;
	/** What the source says it charged, less what our prices give for the same tokens. */
	cost_gap_usd: number;
}

/** One run's tokens by cache class, its dollars and its requests. Each split sums to the total. */
export function billRun(tree: RunTree, pricer: Pricer): RunBill {
	const { charges, total, cost_gap_usd } = priceRun(tree, pricer);
	const where = (key: "thread" | "model", value: string): Charge[] => charges.filter((charge) => charge[key] === value);
	const unattributed = where("thread", UNATTRIBUTED);
	const ofThread = (thread: Thread): Spend =>
		spendOf(where("thread", thread), unattributed.length > 0 ? "share" : "total");
	const models = [...new Set(charges.map(({ model }) => model))];
	return {
		total,
		by_thread: {
			main: ofThread("main"),
			subagent: ofThread("subagent"),
			upkeep: ofThread("upkeep"),
			unattributed: ofThread(UNATTRIBUTED),
		},
		by_model: Object.fromEntries(models.map((model) => [model, spendOf(where("model", model), "total")])),
		cost_gap_usd,
	};
}

import type { FormatFlags } from "../../cli/options.js";
import type { HistoryFlags, PeriodFlags } from "../flags.js";

export const SPLITS = [
	"agent-type",
	"thread",
	"model",
	"day",
	"project",
	"session",
	"agent",
	"source",
	"user",
] as const;

/** These follow each token through its thread, so they are worked out only when asked for. */
export const CAUSE_SPLITS = ["cause", "tool", "command", "file", "prefix"] as const;

export type SplitName = (typeof SPLITS)[number];
export type CauseSplit = (typeof CAUSE_SPLITS)[number];

export function isCauseSplit(split: SplitName | CauseSplit): split is CauseSplit {
	return (CAUSE_SPLITS as readonly string[]).includes(split);
}

export interface MeterFlags extends HistoryFlags, PeriodFlags, FormatFlags<"table" | "markdown" | "csv" | "html"> {
	by?: (SplitName | CauseSplit)[];
	top?: number;
	failIf?: string[];
	detail?: boolean;
}

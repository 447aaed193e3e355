import type { FormatFlags } from "../../cli/options.js";
import type { HistoryFlags, PeriodFlags } from "../flags.js";

export const SPLITS = ["agent-type", "thread", "model", "day", "project", "session", "agent", "source"] as const;

export type SplitName = (typeof SPLITS)[number];

export interface MeterFlags extends HistoryFlags, PeriodFlags, FormatFlags<"table" | "markdown" | "csv" | "html"> {
	by?: SplitName[];
	top?: number;
	failIf?: string[];
	detail?: boolean;
}

import type { FormatFlags } from "../cli/options.js";
import type { HistoryFlags, PeriodFlags } from "../history/flags.js";

export const FORMATS = ["table", "json", "markdown", "csv", "html"] as const;

export interface AdviseFlags extends FormatFlags<(typeof FORMATS)[number]>, HistoryFlags, PeriodFlags {
	example?: boolean;
	compare?: boolean;
	top?: number;
	full?: boolean;
	target?: number;
	experiment?: string;
	item?: string;
	test?: string;
	setup?: string;
	tasks?: number;
	detail?: boolean;
}

import type { FormatFlags } from "../../cli/options.js";
import type { HistoryFlags } from "../flags.js";

export const TRACE_FORMATS = ["table", "json", "markdown", "csv", "html", "perfetto", "otlp", "events"] as const;

export interface TraceFlags extends HistoryFlags, FormatFlags<(typeof TRACE_FORMATS)[number]> {
	detail?: boolean;
	touching?: string;
}

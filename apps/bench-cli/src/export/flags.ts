import type { HistoryFlags } from "../history/flags.js";

export interface ExportFlags extends Pick<HistoryFlags, "source" | "project" | "cache"> {
	out?: string;
	keep?: boolean;
	user?: string;
	detail?: boolean;
	show?: boolean;
	remove?: string[];
	background?: boolean;
	json?: boolean;
}

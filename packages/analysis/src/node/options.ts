import type { PriceList } from "@fanmeter/metering";
import type { ReadOptions } from "@fanmeter/stream-parser/node";

export interface HistoryOptions
	extends Pick<ReadOptions, "sources" | "sessions" | "users" | "projects" | "found" | "threads" | "workerUrl"> {
	/** Your own prices, which win over list prices. */
	prices?: PriceList;
	/** Keeps an index in `folder`, so that a later call reads only what has changed. Give a new `version` with new code. */
	cache?: { folder: string; version: string };
}

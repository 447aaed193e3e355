import type { Queries } from "../store/database.js";
import type { Writer } from "../store/writes.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Feed } from "./feed.js";

/** What a server alone and one of a cluster each provide. */
export interface Storage {
	db: Queries;
	writer: Writer;
	/** Gives the dispatcher its queue, and the word of other servers. */
	attach(dispatcher: Dispatcher, feed: Feed): Promise<void>;
	close(): Promise<void>;
}

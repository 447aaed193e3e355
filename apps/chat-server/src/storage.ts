import type { Dispatcher } from "./runs/dispatcher.js";
import type { Feed } from "./runs/feed.js";
import { localQueue } from "./runs/queue.js";
import type { Database } from "./store/database.js";

export interface Storage {
	database: Database;
	/** Gives the dispatcher its queue, and the word of other servers. */
	attach(dispatcher: Dispatcher, feed: Feed): Promise<void>;
}

/** Each side is imported only when chosen, so one server never loads pg or BullMQ, and a cluster never loads SQLite. */
export async function openStorage(databaseUrl: string | undefined, folder: string): Promise<Storage> {
	if (databaseUrl !== undefined) return (await import("./cluster/cluster.js")).joinCluster(databaseUrl);
	const { openSqlite } = await import("./store/sqlite.js");
	return { database: await openSqlite(folder), attach: (dispatcher) => dispatcher.start(localQueue) };
}

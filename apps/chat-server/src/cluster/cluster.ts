import type { Storage } from "../runs/storage.js";
import { writerOn } from "../store/writes.js";
import { bullQueue } from "./bull-queue.js";
import { listenForNotices } from "./notices.js";
import { connectionConfig, openPostgres } from "./postgres.js";
import { Relay } from "./relay.js";

export async function joinCluster(url: string): Promise<Storage> {
	const database = await openPostgres(url);
	let stopListening = (): void => {};
	return {
		db: database.db,
		writer: writerOn(database),
		attach(dispatcher, feed) {
			const relay = new Relay(database, feed);
			stopListening = listenForNotices(connectionConfig(url), database.origin, {
				onNotice: (notice) => ("stored" in notice ? relay.hear(notice.stored) : dispatcher.interrupt(notice.cancelled)),
				onListening: () => feed.wake(),
			});
			return dispatcher.start((options) => bullQueue(connectionConfig(url), options));
		},
		close() {
			stopListening();
			return database.close();
		},
	};
}

import type { Storage } from "../storage.js";
import { bullQueue } from "./bull-queue.js";
import { listenForNotices } from "./notices.js";
import { connectionConfig, openPostgres } from "./postgres.js";
import { Relay } from "./relay.js";

export async function joinCluster(url: string): Promise<Storage> {
	const database = await openPostgres(url);
	let stopListening = (): void => {};
	return {
		database: {
			...database,
			close() {
				stopListening();
				return database.close();
			},
		},
		attach(dispatcher, feed) {
			const relay = new Relay(database, feed);
			stopListening = listenForNotices(connectionConfig(url), database.origin, {
				onNotice: (notice) => ("stored" in notice ? relay.hear(notice.stored) : dispatcher.interrupt(notice.cancelled)),
				onListening: () => feed.wake(),
			});
			return dispatcher.start((options) => bullQueue(connectionConfig(url), options));
		},
	};
}
